import cgi
import html
import os
import pickle
import socket
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qs, quote, urlparse


class Greeter(BaseHTTPRequestHandler):
    def do_GET(self):
        name = parse_qs(urlparse(self.path).query)["name"][0]
        self.send_header("X-Name", name)  # expect: header-injection
        self.send_header("X-Name", quote(name))  # expect: clean
        self.wfile.write(f"<p>{name}</p>".encode())  # expect: xss
        self.wfile.write(f"<p>{html.escape(name)}</p>".encode())  # expect: clean

    def do_POST(self):
        self.send_header("Content-Type", "application/json")
        self.wfile.write(self.rfile.read(100))  # expect: clean


def script():
    form = cgi.FieldStorage()
    os.system("finger " + form.getvalue("user"))  # expect: command-injection


def listen():
    server = socket.socket()
    connection, _ = server.accept()
    pickle.loads(connection.recv(4096))  # expect: unsafe-deserialization
