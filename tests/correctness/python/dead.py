LIMIT = 5  # expect: clean


def overwritten(items):
    total = len(items)  # expect: dead-store
    total = sum(items)
    return total


def unpacked(pair, path):
    first, second = pair  # expect: clean
    _ignored = len(pair)  # expect: clean
    for index in pair:  # expect: clean
        print(first)
    with open(path) as file:  # expect: clean
        pass


def by_name(text, unused_default=1):  # expect: clean
    width = len(text)  # expect: clean
    return "{width}".format(**locals())


def after(text):
    raise ValueError(text)
    print(text)  # expect: unreachable-code


def empty_generator():
    return
    yield  # expect: clean
