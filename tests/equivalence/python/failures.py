from probes import sink, source


class Refusal(Exception):
    def __init__(self, detail):
        self.detail = detail


def validate(text):
    if text:
        raise Refusal(text)


def main():
    input = source("posted")
    pending = input
    try:
        validate(input)
        pending = "accepted"
    except Refusal as error:
        reason = error.detail
        sink(reason)
    finally:
        sink(pending)
        pending = "closed"
    fixed = pending
    sink(fixed)


main()
