def source():
    return "TAINT"


def sanitize(x):
    return "safe"


def sink(x):
    print(x)


def pair(word):
    return word, "fixed"


def second(first, other):
    return other


def options(subject):
    return {"subject": subject, "channel": "mail"}


def pages(text):
    yield from pair(text)


def main():
    sink((*pair(source()),)[0])  # expect: flow
    sink({*pages(source())})  # expect: flow
    sink(["head", *pair(source())][0])  # expect: clean, reported
    sink(second(*pair(source())))  # expect: clean
    sink(second("a", *[source()]))  # expect: flow
    sink({**options(source())}["subject"])  # expect: flow
    sink({**options(source())}["channel"])  # expect: clean
    sink({**options(source()), "subject": "none"}["subject"])  # expect: clean
    head, *tail = pair(source())
    sink(head)  # expect: flow
    sink(tail)  # expect: clean, reported
    left, right = pair(source())
    left, right = right, left
    sink(left)  # expect: clean
    sink(right)  # expect: flow


main()
