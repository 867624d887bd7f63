import hashlib


def entry(arguments: bytes) -> str:
    return hashlib.md5(arguments).hexdigest()  # expect: clean
