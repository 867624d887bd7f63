import contextlib
import functools
import itertools
import typing


def source():
    return "TAINT"


def sink(x):
    print(x)


def logged(function):
    @functools.wraps(function)
    def wrapper(*args):
        return function(*args)

    return wrapper


@logged
def second(first, other):
    return other


@functools.lru_cache(maxsize=None)
def cached(first, other):
    return other


@contextlib.contextmanager
def opened(value):
    yield value


def rank(user):
    sink(user["comment"])  # expect: flow
    return 0


class Box:
    pass


def main():
    users = [{"name": "ann", "comment": source()}]
    sink(list(map(lambda user: user["comment"], users)))  # expect: flow
    sink(list(map(lambda user: user["name"], users)))  # expect: clean
    sink(next(filter(lambda user: user["name"], users))["comment"])  # expect: flow
    sink(sorted(users, key=rank)[0]["name"])  # expect: clean
    sink(max(users, key=len)["comment"])  # expect: flow
    sink(functools.reduce(lambda text, user: text + user["comment"], users, ""))  # expect: flow
    sink(functools.reduce(lambda text, user: text + user["name"], users, ""))  # expect: clean
    for index, (name, comment) in enumerate(zip(["ann"], [source()])):
        sink(index)  # expect: clean
        sink(name)  # expect: clean
        sink(comment)  # expect: flow
    sink(list(itertools.chain.from_iterable([users]))[0]["comment"])  # expect: flow
    sink(list(itertools.starmap(lambda a, b: b, [("safe", source())])))  # expect: flow
    sink(list(itertools.starmap(lambda a, b: a, [("safe", source())])))  # expect: clean
    sink(second("safe", source()))  # expect: flow
    sink(second(source(), "safe"))  # expect: clean
    sink(cached("safe", source()))  # expect: flow
    sink(cached(source(), "safe"))  # expect: clean
    with opened(source()) as value:
        sink(value)  # expect: flow
    sink(typing.cast(str, source()))  # expect: flow
    box = Box()
    setattr(box, "title", source())
    sink(box.title)  # expect: flow
    sink(getattr(box, "other", "safe"))  # expect: clean


main()
