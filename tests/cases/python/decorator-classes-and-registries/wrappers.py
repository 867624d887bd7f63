ROUTES = {}


class Counted:
    def __init__(self, func):
        self.func = func

    def __call__(self, *args):
        return self.func(*args)


def masked(func):
    def wrapper(text):
        func(text)
        return "****"

    return wrapper


def route(path):
    def register(func):
        ROUTES[path] = func
        return func

    return register
