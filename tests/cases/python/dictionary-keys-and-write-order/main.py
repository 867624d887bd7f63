from collections import defaultdict


def source():
    return "TAINT"


def sanitize(x):
    return "safe"


def sink(x):
    print(x)


THEME = "theme"


class Cell:
    value = "empty"


def fill(items):
    items.append(source())


def main():
    prefs = {"motto": source(), THEME: "dark"}
    sink(prefs.get("motto"))  # expect: flow
    sink(prefs[THEME])  # expect: clean
    copy = prefs.copy()
    prefs["motto"] = "onward"
    sink(prefs["motto"])  # expect: clean
    sink(copy.pop("motto"))  # expect: flow
    prefs.update(note=source())
    sink(prefs["note"])  # expect: flow
    sink(prefs.get(THEME))  # expect: clean
    groups = defaultdict(list)
    groups["posted"].append(source())
    sink(groups["posted"][0])  # expect: flow
    cell = alias = Cell()
    sink(cell.value)  # expect: clean
    alias.value = source()
    sink(cell.value)  # expect: flow
    cell.value = "wiped"
    sink(cell.value)  # expect: clean
    clauses = ["active"]
    sink(" and ".join(clauses))  # expect: clean
    fill(clauses)
    sink(" and ".join(clauses))  # expect: flow


main()
