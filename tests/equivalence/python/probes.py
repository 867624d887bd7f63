def source(value):
    return value


def sanitize(value):
    return "safe"


def sink(value):
    print(value)
