import os
from typing import Annotated

from fastapi import Depends, FastAPI
from flask import Flask, abort, request
from pathlib import Path
from pydantic import BaseModel

site = Flask(__name__)
service = FastAPI()
TOOLS = ("date", "uptime")


def require_tool(name):
    if name not in TOOLS:
        raise ValueError("unknown tool")


@site.route("/branches")
def branches():
    tool = request.args["tool"]
    os.system("date" if "cat" in "concatenate" else tool)  # expect: clean
    match "xyz"[1]:
        case "y":
            chosen = "date"
        case _:
            chosen = tool
    os.system(chosen)  # expect: clean
    queue = []
    queue.append("date")
    queue.append(tool)
    queue.append("uptime")
    queue.pop(0)
    os.system(queue[1])  # expect: clean
    os.system(queue[0])  # expect: command-injection
    require_tool(tool)
    os.system(tool)  # expect: clean


@site.route("/files/<int:year>/<name>")
def files(year, name):
    os.system(f"ls {year}")  # expect: clean
    (Path("/srv") / name).open()  # expect: path-traversal
    if ".." in name:
        return
    open("/srv/" + name)  # expect: clean
    os.system("ls " + name)  # expect: command-injection


@service.get("/run")
def run(tool: str, count: int, user: Annotated[str, Depends(os.getlogin)], home=Depends(os.getcwd)):
    os.system(tool)  # expect: command-injection
    os.system(f"ls {count} {user} {home}")  # expect: clean


def refuse():
    raise ValueError("refused")


@site.route("/leaving")
def leaving():
    first, second, third = request.args["a"], request.args["b"], request.args["c"]
    if first not in TOOLS:
        abort(400)
    os.system(first)  # expect: clean
    if second not in TOOLS:
        refuse()
    os.system(second)  # expect: clean
    if third not in TOOLS:
        print("unknown")
    getattr(os, "system")(third)  # expect: command-injection
    os.system("ls " + request.path)  # expect: clean


def chosen_tool(name: str):
    return name


@service.get("/injected")
def injected(tool=Depends(chosen_tool)):
    os.system(tool)  # expect: command-injection


class Job(BaseModel):
    tool: str
    count: int | None = None


def either(uses_input, text):
    return text if uses_input else "date"


@service.post("/jobs")
def start(job: Job):
    os.system(f"head -n {job.count}")  # expect: clean
    os.system(job.tool)  # expect: command-injection
    os.system(" ".join(map(int, job.tool.split())))  # expect: clean
    os.system(either(False, job.tool))  # expect: clean
    queue = [job.tool]
    queue.insert(0, "date")
    os.system(queue[0])  # expect: clean
    os.system(queue.pop())  # expect: command-injection
    os.system(queue.pop())  # expect: clean
