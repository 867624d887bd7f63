import ast
import base64
import configparser
import json
import marshal
import pickle
import re
import shelve

from flask import request

WORD = re.compile(r"^[a-z]+$")


def run_text():
    text = request.form["text"]
    eval(text)  # expect: code-injection
    exec(compile(text, "<form>", "exec"))  # expect: code-injection
    eval("price * 2", {"price": text})  # expect: clean
    ast.literal_eval(text)  # expect: clean


def load_objects():
    data = base64.b64decode(request.cookies["cart"])
    pickle.loads(data)  # expect: unsafe-deserialization
    marshal.loads(data)  # expect: unsafe-deserialization
    shelve.open(request.args["shelf"])  # expect: unsafe-deserialization
    json.loads(data)  # expect: clean


def validated():
    text = request.form["text"]
    if text.isdigit():
        eval(text)  # expect: clean
    if re.fullmatch(r"[0-9+]+", text):
        eval(text)  # expect: clean
    if WORD.match(text):
        eval(text)  # expect: clean
    if re.match(r"[0-9]+", text):
        eval(text)  # expect: code-injection
    if text.lower() in ("pi", "tau"):
        eval(text)  # expect: clean
    eval(re.sub(r"[^0-9]", "", text))  # expect: clean


def through_settings():
    settings = configparser.ConfigParser()
    settings.add_section("formulas")
    settings.set("formulas", "fixed", "1 + 1")
    settings.set("formulas", "custom", request.form["text"])
    eval(settings.get("formulas", "custom"))  # expect: code-injection
    eval(settings.get("formulas", "fixed"))  # expect: clean
