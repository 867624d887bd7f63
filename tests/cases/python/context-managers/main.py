import io
from contextlib import contextmanager, suppress


def source():
    return "TAINT"


def sanitize(x):
    return "safe"


def sink(x):
    print(x)


class Lease:
    def __init__(self, holder):
        self.holder = holder

    def __enter__(self):
        return "ticket"

    def __exit__(self, *details):
        sink(self.holder)  # expect: flow


@contextmanager
def opened(text):
    yield text


def main():
    with Lease(source()) as ticket:
        sink(ticket)  # expect: clean
    with opened(source()) as posted, opened("a") as fixed:
        sink(posted)  # expect: flow
        sink(fixed)  # expect: clean
    with io.StringIO(source()) as stream:
        sink(stream.read())  # expect: flow
    label = source()
    with suppress(ValueError):
        int("seven")
        label = "number"
    sink(label)  # expect: flow


main()
