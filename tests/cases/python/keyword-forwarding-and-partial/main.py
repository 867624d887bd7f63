from functools import partial


def source():
    return "TAINT"


def sanitize(x):
    return "safe"


def sink(x):
    print(x)


def pick(first, second="none"):
    return second


def channel(subject=None, **extra):
    return extra.get("channel", "mail")


def leftovers(subject, **extra):
    return extra


class Base:
    def __init__(self, name, kind="base"):
        self.name, self.kind = name, kind


class Child(Base):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)


sink(pick(**dict(first="a", second=source())))  # expect: flow
sink(pick(**dict(first=source(), second="b")))  # expect: clean
sink(channel(subject=source(), channel="chat"))  # expect: clean
sink(channel(channel=source()))  # expect: flow
sink(leftovers(**{"subject": source(), "channel": "chat"}))  # expect: clean
sink(Child(name=source()).name)  # expect: flow
sink(Child(source(), kind="child").kind)  # expect: clean
sink(partial(pick, second=source())("a"))  # expect: flow
sink(partial(pick, source())("b"))  # expect: clean
sink("{name}".format(**{"name": source()}))  # expect: flow
