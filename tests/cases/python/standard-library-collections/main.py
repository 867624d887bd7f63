import copy
import heapq
from collections import Counter, defaultdict, deque


def source():
    return "TAINT"


def sink(x):
    print(x)


def sequences():
    items = []
    items.append({"name": "ann", "comment": source()})
    sink(items[:][0]["comment"])  # expect: flow
    sink(items.copy()[0]["name"])  # expect: clean
    sink(copy.deepcopy(items)[0]["comment"])  # expect: flow
    sink(list(reversed(items)).pop()["name"])  # expect: clean
    shifted = ["safe", source()]
    sink(shifted.pop(0))  # expect: clean
    sink(shifted[0])  # expect: flow
    waiting = deque()
    waiting.appendleft(source())
    sink(waiting.popleft())  # expect: flow
    heap = []
    heapq.heappush(heap, source())
    sink(heapq.heappop(heap))  # expect: flow
    sink(set().union([source()]).pop())  # expect: flow


def dictionaries():
    form = dict(title=source(), other="safe")
    sink(form.get("title"))  # expect: flow
    sink(form.get("other"))  # expect: clean
    sink(dict(form)["other"])  # expect: clean
    sink(list(form.keys()))  # expect: clean
    sink(sorted(form))  # expect: clean
    sink(list(form.values()))  # expect: flow
    for key, value in {"title": source()}.items():
        sink(key)  # expect: clean
        sink(value)  # expect: flow
    target = {"kept": "safe"}
    target.update(form, extra=source())
    sink(target["title"])  # expect: flow
    sink(target["extra"])  # expect: flow
    sink(target.pop("kept"))  # expect: clean
    sink({}.get("absent", source()))  # expect: flow
    sink(dict(zip(["a"], [source()]))["a"])  # expect: flow
    lists = {}
    lists.setdefault("a", []).append(source())
    sink(lists["a"][0])  # expect: flow
    groups = defaultdict(list)
    groups["a"].append(source())
    sink(groups["a"])  # expect: flow
    sink(groups["b"])  # expect: clean
    word, count = Counter([source()]).most_common(1)[0]
    sink(word)  # expect: flow
    sink(count)  # expect: clean


sequences()
dictionaries()
