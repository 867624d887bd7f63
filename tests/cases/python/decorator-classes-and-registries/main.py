from wrappers import ROUTES, Counted, masked, route


def source():
    return "TAINT"


def sanitize(x):
    return "safe"


def sink(x):
    print(x)


@Counted
def title(text):
    return "# " + text


@masked
def secret(text):
    return text


@route("/greet")
def greet(visitor):
    sink(visitor)  # expect: flow


sink(title(source()))  # expect: flow
sink(title("index"))  # expect: clean
sink(secret(source()))  # expect: clean
ROUTES["/greet"](source())
