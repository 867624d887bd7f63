from flask import Flask, request
from flask_themes2 import render_theme_template

from .storage import make_session

app = Flask(__name__)
session = make_session()


@app.route("/shelves", methods=["POST"])
def add_shelf():
    session.add(request.form["name"])
    return render_theme_template("plain", "shelf.html", name=request.form["name"])  # expect: clean


@app.route("/title")
def title():
    return session.scalar("title")  # expect: clean
