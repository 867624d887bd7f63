__all__ = ["unrelated", "run", "twice", "relay", "absorb", "reveal"]
calls = 0


class Order:
    pass


def shout(text):
    return text.upper()  # helper


def unrelated():
    other = "other"  # unrelated
    print(shout(other))


def run(wanted):
    name = source()  # source
    noise = calls + 1  # noise
    order = Order()  # container
    order.label = shout(name)  # store
    if wanted:  # branch
        sink(order.label)  # sink
    count(noise)  # after


def count(step):
    global calls
    calls += step


def rename(order):
    order.label = "a"


def twice(number):
    rename(Order())
    return number * 2


def fail():
    raise ValueError()


def relay():
    fail()


def absorb():
    try:  # try
        fail()  # throws
    except ValueError:
        count(1)  # handler


def orphan():
    helped()


def helped():
    pass


def reveal():
    answer = "no"
    if source() == "secret":
        answer = "yes"
    sink(answer)  # implicit
    sink("always")
