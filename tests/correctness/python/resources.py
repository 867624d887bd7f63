import contextlib
import io
import json
import socket
import zipfile


def opened(path):
    return open(path)  # expect: clean


def never(path):
    return json.load(open(path))  # expect: resource-leak


def thrown(path):
    file = opened(path)  # expect: resource-leak
    text = file.read()
    file.close()
    return text


def managed(path):
    with opened(path) as file:  # expect: clean
        return file.read()


def finally_closed(path):
    file = open(path)  # expect: clean
    try:
        return file.read()
    finally:
        file.close()


def wrapped(address):
    with contextlib.closing(socket.create_connection(address)) as peer:  # expect: clean
        peer.send(b"")


class Log:
    def __init__(self, path):
        self.file = open(path, "w")  # expect: clean

    def close(self):
        self.file.close()


def owner(path):
    Log(path)  # expect: resource-leak


def late(path):
    with open(path) as file:
        file.readline()  # expect: clean
    return file.read()  # expect: use-after-close


def already_closed(path):
    with open(path) as file:
        return file


def reads_closed(path):
    file = already_closed(path)  # expect: clean
    return file.read()  # expect: use-after-close


def rows_too_late(path):
    import csv

    with open(path) as file:
        rows = csv.reader(file)
    for row in rows:  # expect: use-after-close
        print(row)


def names_on_disk(path):
    return zipfile.ZipFile(path).namelist()  # expect: resource-leak


def names_in_memory(data):
    return zipfile.ZipFile(io.BytesIO(data)).namelist()  # expect: clean


class Forgetful:
    def __init__(self, path):
        self.forgotten = open(path)  # expect: resource-leak
        self.remembered = open(path)  # expect: clean

    def close(self):
        self.finish()

    def finish(self):
        self.remembered.close()


class Namesake:
    def __init__(self, path):
        self.remembered = open(path)  # expect: resource-leak

    def close(self):
        self.remembered.flush()


def names_afterwards(path):
    with zipfile.ZipFile(path) as archive:
        pass
    return archive.namelist()  # expect: clean


class Reflective:
    def __init__(self, path):
        self.log = open(path)  # expect: clean

    def close(self):
        for name in ("log",):
            getattr(self, name).close()
