FILL = " "


def render(value):
    return "  " + value


def fill():
    return FILL
