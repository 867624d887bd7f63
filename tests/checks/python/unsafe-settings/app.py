import logging
import os
import ssl
import traceback

import jinja2
import jwt
import requests
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.ciphers import modes
from flask import Flask, make_response, request
from flask_cors import CORS

app = Flask(__name__)
logger = logging.getLogger(__name__)
app.secret_key = "correct horse"  # expect: hardcoded-secret
app.config["SECRET_KEY"] = os.environ["KEY"]  # expect: clean
app.config["SECRET_KEY"] = os.getenv("KEY", "battery staple")  # expect: hardcoded-secret
CORS(app, supports_credentials=True)  # expect: permissive-cors
CORS(app, supports_credentials=True, origins=["https://example.com"])  # expect: clean
jinja2.Environment(autoescape=False)  # expect: disabled-escaping
rsa.generate_private_key(65537, key_size=1024)  # expect: weak-key
modes.CBC(b"\0" * 16)  # expect: fixed-iv
modes.CBC(os.urandom(16))  # expect: clean


def fetch(insecure):
    requests.get("https://example.com", verify=False)  # expect: disabled-certificate-check
    requests.get("https://example.com", verify=not insecure)  # expect: clean
    context = ssl.create_default_context()
    if insecure:
        context.verify_mode = ssl.CERT_NONE  # expect: clean
    context.verify_mode = ssl.CERT_NONE  # expect: disabled-certificate-check


@app.route("/login")
def login():
    password = request.form["password"]
    logger.info("login with %s", password)  # expect: secret-in-log
    jwt.decode(request.cookies["token"], options={"verify_signature": False})  # expect: unverified-token
    make_response("").set_cookie("session", "1", secure=True, httponly=False)  # expect: script-readable-cookie
    try:
        return fetch(False)
    except ValueError:
        return traceback.format_exc()  # expect: stack-trace-exposure


def install(version):
    requests.get(f"http://files.example.com/{version}/tool.whl")  # expect: insecure-download
    requests.get("http://files.example.com/{}.zip".format(version))  # expect: insecure-download
    requests.get(f"https://files.example.com/{version}/tool.whl")  # expect: clean


def digits():
    uneven = [byte % 10 for byte in os.urandom(6)]  # expect: biased-randomness
    even = [byte % 16 for byte in os.urandom(6)]  # expect: clean
    return uneven, even


app.run(debug=True)  # expect: debug-mode
