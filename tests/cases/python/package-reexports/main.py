import shop.text.pad as padding
from shop import *
from shop import text
from shop.audit import render as audited


def source():
    return "TAINT"


def sanitize(x):
    return "safe"


def sink(x):
    print(x)


def render(value):
    return "local"


sink(indent(source()))  # expect: flow
sink(indent("a"))  # expect: clean
sink(mask(source()))  # expect: clean
sink(text.pad.render(source()))  # expect: flow
sink(padding.render(source()))  # expect: flow
sink(audited(source()))  # expect: clean
sink(render(source()))  # expect: clean
padding.FILL = source()
sink(padding.fill())  # expect: flow
