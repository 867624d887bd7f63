import re
import sys
from typing import Optional


def find(names):
    for name in names:
        if name.startswith("a"):
            return name


def relay(names):
    return find(names)


def size(text):
    return text.count("a")  # expect: null-dereference


def safe_size(text):
    return text.count("a") if text else 0  # expect: clean


def chosen(wanted):
    text = None
    if wanted:
        text = "a"
    return text.upper()  # expect: null-dereference


def flagged(items):
    best, found = None, False
    for item in items:
        best, found = item, True
    if found:
        return best.name  # expect: clean
    return ""


def returned(names):
    return relay(names).upper()  # expect: null-dereference


def passed():
    return size(None) + safe_size(text=None)


def default(options=None):
    return options["a"]  # expect: null-dereference


def replaced(options=None):
    options = options or {}
    return options["a"]  # expect: clean


def exits(names):
    name = find(names)
    if name is None:
        sys.exit(1)
    return name.upper()  # expect: clean


def type_tested(names):
    name = find(names)
    return name.upper() if isinstance(name, str) else ""  # expect: clean


def asserted(names):
    name = find(names)
    assert name
    return name.upper()  # expect: clean


def annotated(text: Optional[str], other: "str | None"):
    if other is not None:
        other.upper()  # expect: clean
    return text.upper()  # expect: null-dereference


def matched(text):
    return re.match("a", text).group(0)  # expect: null-dereference


def looked_up(key):
    table = {"a": "b"}
    table.get(key, "").upper()  # expect: clean
    return table.get(key).upper()  # expect: null-dereference


def entry(key):
    if not key:
        return None
    return {"key": key}


def any_key(key):
    return entry(key)["key"]  # expect: null-dereference


def fixed_key():
    return entry("a")["key"]  # expect: clean


def one_more(counts: dict):
    return counts.get("a") + 1  # expect: null-dereference


def forgiven(text):
    try:
        return re.match("a", text).group(0)  # expect: clean
    except AttributeError:
        return ""


def row_count(cursor):
    cursor.execute("SELECT count(*) FROM orders")
    return cursor.fetchone()[0]  # expect: clean


def first_word(pattern, index, text):
    index.search(text)["hits"]  # expect: clean
    return pattern.match(text).group(0)  # expect: null-dereference


def year(date, digits, text):
    parts = date.match(text)
    return parts and digits.match(parts[1]).group(0)  # expect: clean


def newest(session, order, func, frame):
    session.query(func.max(order.id)).filter(order.paid).first()[0]  # expect: clean
    frame.groupby("day").first().plot()  # expect: clean


def owner(session, user, name):
    return session.query(user).filter_by(name=name).first().id  # expect: null-dereference


def tested_together(names: dict):
    a, b, c = names.get("a"), names.get("b"), names.get("c")
    if None in (a,) or not all([b]) or type(c) is not str:
        return ""
    return a.upper() + b.upper() + c.upper()  # expect: clean


def second_query(tokens, users, token, user):
    found = tokens.filter(token.id == 1).first()
    return found and users.filter(user.id == found.owner).first().name  # expect: null-dereference
