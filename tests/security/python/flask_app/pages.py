import html
import io
import os
import random
from urllib.parse import urlparse

import flask
from flask import Blueprint, Flask, Response, jsonify, make_response, redirect, request, session, url_for
from flask.views import MethodView
from flask_wtf import FlaskForm
from werkzeug.utils import secure_filename
from wtforms import IntegerField, StringField

app = Flask(__name__)
shop = Blueprint("shop", __name__)


@app.route("/hello/<name>")
def hello(name):
    if name == "json":
        return {"name": request.args["name"]}  # expect: clean
    if name.startswith("a"):
        return jsonify(name=name)  # expect: clean
    if name.startswith("b"):
        return flask.render_template("hello.html", name=name)  # expect: clean
    if name.startswith("c"):
        return "Hello " + html.escape(name)  # expect: clean
    if name.startswith("d"):
        return "Hello " + name, 404  # expect: xss
    if name.startswith("e"):
        return {"error": name}, 404  # expect: clean
    if name.startswith("f"):
        return name[1:]  # expect: xss
    return f"Hello {name}"  # expect: xss


@shop.post("/echo")
def echo():
    return request.get_json()  # expect: clean


@shop.get("/items/<int:number>")
def item(number):
    return f"Item {number} of {request.args.get('count', type=int)}"  # expect: clean


@shop.post("/responses")
def responses():
    text = request.form.get("text", "")
    Response(text)  # expect: xss
    Response(text, mimetype="text/plain")  # expect: clean
    flask.render_template_string("<p>" + text + "</p>")  # expect: template-injection
    flask.render_template_string("<p>{{ text }}</p>", text=text)  # expect: clean
    make_response(("Done", {"X-Text": text}))  # expect: clean
    response = make_response(text)  # expect: xss
    response.headers[text] = "1"  # expect: header-injection
    response.headers["X-Text"] = text  # expect: clean
    response.headers["Location"] = text  # expect: open-redirect
    return response  # expect: clean


@app.route("/login")
def login():
    session["role"] = request.form["role"]  # expect: trust-boundary
    session["page"] = int(request.form["page"])  # expect: clean
    response = make_response("Welcome")
    response.set_cookie("theme", request.form["theme"])  # expect: insecure-cookie
    response.set_cookie("theme", "dark", secure=False)  # expect: insecure-cookie
    response.set_cookie("theme", "dark", secure=True)  # expect: clean
    response.set_cookie("visitor", str(random.random()), secure=True)  # expect: weak-randomness
    return response  # expect: clean


@app.route("/leave")
def leave():
    target = request.args["next"]
    redirect(url_for("hello", name=target))  # expect: clean
    redirect(request.url)  # expect: clean
    if urlparse(target).netloc in ("example.org", "www.example.org"):
        return redirect(target)  # expect: clean
    return redirect(target)  # expect: open-redirect


@app.route("/files/<path:name>")
def files(name):
    upload = request.files["file"]
    upload.save(os.path.join("uploads", upload.filename))  # expect: path-traversal
    upload.save(os.path.join("uploads", secure_filename(upload.filename)))  # expect: clean
    flask.send_from_directory("uploads", name)  # expect: clean
    flask.send_file(io.BytesIO(upload.read()))  # expect: clean
    return flask.send_file("uploads/" + name)  # expect: path-traversal


def install(application):
    @application.route("/plug-in/<name>")
    def plug_in(name):
        return "Plug-in " + name  # expect: xss


class Profile(MethodView):
    def get(self, user):
        return "<h1>" + user + "</h1>"  # expect: xss


class PingForm(FlaskForm):
    host = StringField()
    count = IntegerField()


@app.post("/ping")
def ping():
    form = PingForm()
    os.system(f"ping {form.host.data}")  # expect: command-injection
    os.system(f"ping -c {form.count.data} localhost")  # expect: clean
    return "Sent"
