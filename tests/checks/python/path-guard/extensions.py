from flask import request


def extension():
    name = request.args["name"]
    open("/srv/a." + name.split(".")[-1])  # expect: clean
    open("/srv/a." + name.rsplit(".", 1)[-1])  # expect: clean
    open("/srv/a." + name.rsplit(".", 1)[0])  # expect: path-traversal
    open("/srv/a." + name.split(".", 1)[-1])  # expect: path-traversal
