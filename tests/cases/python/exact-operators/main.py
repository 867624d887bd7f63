def source():
    return "TAINT"


def sink(x):
    print(x)


def numbers():
    if -7 // 2 == -4 and -7 % 2 == 1:
        sink(source())  # expect: flow
    if -7 // 2 == -3:
        sink(source())  # expect: clean
    if 2147483647 + 1 < 0 or 1 << 64 == 0:
        sink(source())  # expect: clean
    if f"{4 / 2}" == "2.0":
        sink(source())  # expect: flow
    if 1 != 1.0 or True + True != 2 or "1" == 1:
        sink(source())  # expect: clean


def texts():
    if "abc"[:1] == "a" and "abc"[1:] == "bc" and "abc"[::2] == "ac":
        sink(source())  # expect: flow
    if "abc"[:1] == "bc" or "abc"[1:2] == "a" or "abc"[:] == "":
        sink(source())  # expect: clean
    letter = "a"
    if f"{letter!r}" == "'a'" and f"{letter:>2}" == " a" and f"{7:=3}" == "  7":
        sink(source())  # expect: flow
    if "\N{DIGIT ONE}" == "1":
        sink(source())  # expect: flow
    sink(f"{source()!r:>10}")  # expect: flow


def grow(items, more):
    items += more


def copy_and_grow(items, more):
    items = items + more


def lengthen(text):
    text += source()


def update(settings):
    settings |= {"command": source()}


def in_place():
    changed, unchanged = ["a"], ["a"]
    grow(changed, [source()])
    copy_and_grow(unchanged, [source()])
    sink(changed[1])  # expect: flow
    sink(unchanged[0])  # expect: clean
    text = "a".upper()
    lengthen(text)
    sink(text)  # expect: clean
    settings = {"name": "a"}
    update(settings)
    sink(settings["command"])  # expect: flow
    sink(settings["name"])  # expect: clean
    first = second = []
    first += ["a"]
    first.append(source())
    sink(second[1])  # expect: flow
    shifted = ["a", source()]
    shifted[0:1] = []
    sink(shifted[0])  # expect: flow


def from_the_end():
    lines = ["a", source()]
    sink(lines[-1])  # expect: flow
    first, *middle, last = lines
    sink(first)  # expect: clean
    sink(last)  # expect: flow
    lines = ["a"]
    lines[-1] = source()
    sink(lines[0])  # expect: flow


class Log:
    def __add__(self, line):
        sink(line)  # expect: flow
        return self

    def __iadd__(self, line):
        sink(line)  # expect: clean
        return self

    def __isub__(self, line):
        sink(line)  # expect: flow
        return self

    def __repr__(self):
        return source()


def methods():
    log = Log()
    log + source()
    log -= source()
    sink(f"{Log()!r}")  # expect: flow


numbers()
texts()
in_place()
from_the_end()
methods()
