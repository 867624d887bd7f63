import os
import subprocess
import tarfile
from flask import Flask, request

app = Flask(__name__)


def quoted(text):
    return '"' + text.replace('"', '\\"') + '"'  # expect: incomplete-escaping


def literal(text):
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'  # expect: clean


def is_safe(link):
    return not link.lower().startswith("javascript:")  # expect: incomplete-scheme-check


def unpack(bundle):
    with tarfile.open(bundle) as archive:
        for member in archive.getmembers():
            open("out/" + member.name, "wb")  # expect: path-traversal


@app.route("/")
def index():
    url = request.args["url"]
    subprocess.run(["git", "clone", url])  # expect: argument-injection
    subprocess.run(["git", "clone", "--", url])  # expect: clean
    subprocess.run(["git", "log", f"--grep={url}"])  # expect: clean
    if "example.com" in url:  # expect: incomplete-host-check
        return "ours"
    return ""


def is_inside(file, folder):
    return os.path.realpath(file).startswith(os.path.realpath(folder))  # expect: incomplete-path-check


def is_below(file, folder):
    return os.path.realpath(file).startswith(os.path.realpath(folder) + os.sep)  # expect: clean
