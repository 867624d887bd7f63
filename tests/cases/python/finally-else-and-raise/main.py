def source():
    return "TAINT"


def sanitize(x):
    return "safe"


def sink(x):
    print(x)


def replaced():
    try:
        return source()
    finally:
        return "replaced"


def kept():
    text = source()
    try:
        return text
    finally:
        text = "late"


def parsed(count):
    label = source()
    try:
        int(count)
    except ValueError:
        label = "word"
    else:
        label = "number"
    return label


def refuse(reason):
    raise ValueError(reason)


sink(replaced())  # expect: clean
sink(kept())  # expect: flow
sink(parsed("7") + parsed("seven"))  # expect: clean
try:
    refuse(source())
except (KeyError, ValueError) as error:
    sink(str(error))  # expect: flow
    sink(error.args[0])  # expect: flow
