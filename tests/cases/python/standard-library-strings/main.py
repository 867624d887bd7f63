import base64
import io
import json
import os.path
import re
import string
import textwrap
from pathlib import Path
from urllib.parse import quote, urlparse


def source():
    return "TAINT"


def sink(x):
    print(x)


class Label:
    def __str__(self):
        return source()


def main():
    text = source()
    sink(text.strip()[0:].upper())  # expect: flow
    sink("a,b".replace("b", text))  # expect: flow
    sink("a,b".replace(text, "c"))  # expect: clean
    sink(("a," + text).split(",")[1])  # expect: flow
    sink("a,b".split(text)[0])  # expect: clean, reported
    sink("<{name}>".format(name=text))  # expect: flow
    sink("-".join(["a", text]))  # expect: flow
    sink("-".join({"a": text}))  # expect: clean
    sink(text.startswith("T"))  # expect: clean
    sink(text.find("T"))  # expect: clean, reported
    sink(len(text))  # expect: clean
    sink(str(Label()))  # expect: flow
    sink(base64.b64decode(base64.b64encode(text.encode())).decode())  # expect: flow
    sink(re.match(r"\w+", text).group(0))  # expect: flow
    sink(re.compile("b").sub(lambda match: text, "ab"))  # expect: flow
    sink(re.sub(text, "c", "ab"))  # expect: clean
    sink(json.loads(json.dumps({"a": text}))["a"])  # expect: flow
    sink(string.Template("$a").substitute(a=text))  # expect: flow
    sink(textwrap.dedent(text))  # expect: flow
    sink(urlparse("/" + quote(text)).path)  # expect: flow
    sink(os.path.basename(os.path.join("a", text)))  # expect: flow
    sink(os.path.isabs(text))  # expect: clean
    sink(Path("a").joinpath(text).with_suffix(".txt").name)  # expect: flow
    buffer = io.StringIO()
    sink(buffer.getvalue())  # expect: clean
    print(text, file=buffer)
    sink(buffer.getvalue().strip())  # expect: flow
    try:
        raise ValueError(text)
    except ValueError as error:
        sink(error.args[0])  # expect: flow


main()
