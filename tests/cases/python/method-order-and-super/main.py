from sheets import Framed, Masked, Sheet


def source():
    return "TAINT"


def sanitize(x):
    return "safe"


def sink(x):
    print(x)


class Invoice(Framed, Sheet):
    pass


class Receipt(Framed, Masked):
    pass


class Memo(Masked):
    def body(self):
        return Sheet.body(self)


sink(Invoice(source()).body())  # expect: flow
sink(Invoice("fixed").body())  # expect: clean
sink(Receipt(source()).body())  # expect: clean, reported
sink(Memo(source()).body())  # expect: flow
sink(Invoice.of(source()).body())  # expect: flow
sink(Masked.of(source()).body())  # expect: clean, reported
bound = Sheet(source()).body
sink(bound())  # expect: flow
