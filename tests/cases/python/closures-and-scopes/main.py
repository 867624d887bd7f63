def source():
    return "TAINT"


def sanitize(x):
    return "safe"


def sink(x):
    print(x)


current = "nobody"


def make_store(state):
    def read():
        return state

    def write(value):
        nonlocal state
        state = value

    return read, write


def remember(user):
    global current
    current = user


def shadow(user):
    banner = user
    return banner


banner = "welcome"
read_posted, write_posted = make_store("")
read_fixed, write_fixed = make_store("")
write_posted(source())
write_fixed("a")
sink(read_posted())  # expect: flow
sink(read_fixed())  # expect: clean, reported
remember(source())
shadow(source())
sink(current)  # expect: flow
sink(banner)  # expect: clean
early = lambda value=source(): value
sink(early())  # expect: flow
sink(early("given"))  # expect: clean, reported
