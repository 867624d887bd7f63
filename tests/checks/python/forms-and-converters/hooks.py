import os
from uuid import UUID

from flask import Blueprint, Flask, abort, request
from werkzeug.routing import BaseConverter

app = Flask(__name__)
reports = Blueprint("reports", __name__)


@reports.before_request
def known_format() -> None:
    if request.args.get("format") not in ("csv", "pdf"):
        abort(400)


@reports.route("/report")
def report() -> None:
    os.system("run " + request.args.get("format"))  # expect: clean
    os.system("run " + request.args.get("title"))  # expect: command-injection


def numeric_id(view):
    def wrapper(*arguments, **keywords):
        if not request.args["id"].isdigit():
            return "bad id", 400
        return view(*arguments, **keywords)

    return wrapper


@app.route("/one")
@numeric_id
def one() -> None:
    os.system("run " + request.args["id"])  # expect: clean
    os.system("run " + request.args.get("format"))  # expect: command-injection


@app.route("/page/<int:number>/<name>")
def page(number: int, name: str) -> None:
    os.system(f"run {number}")  # expect: clean
    os.system(f"run {name}")  # expect: command-injection


class Identifier(BaseConverter):
    def to_python(self, value: str) -> str:
        if value in ("first", "last"):
            return value
        return str(UUID(value))


class Lowered(BaseConverter):
    def to_python(self, value: str) -> str:
        return value.lower()


class Letters(BaseConverter):
    regex = "[a-z]+"


app.url_map.converters["identifier"] = Identifier
app.url_map.converters["lowered"] = Lowered
app.url_map.converters["letters"] = Letters


@app.route("/job/<identifier:job>/<lowered:step>/<letters:kind>")
def run_job(job: str, step: str, kind: str) -> None:
    os.system("run " + job)  # expect: clean
    os.system("run " + step)  # expect: command-injection
    os.system("run " + kind)  # expect: clean
