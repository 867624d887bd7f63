import functools


def source():
    return "TAINT"


def sanitize(x):
    return "safe"


def sink(x):
    print(x)


def retry(times):
    def decorate(func):
        @functools.wraps(func)
        def wrapper(*args, **kwargs):
            return func(*args, **kwargs)

        return wrapper
    return decorate


@retry(2)
@retry(times=3)
def second(first, other):
    return other


@retry(1)
def rule(first, other):
    return "----"


@functools.lru_cache(maxsize=None)
def cached(text):
    return text


class Page:
    @retry(1)
    def title(self, text):
        return "# " + text


sink(second("a", source()))  # expect: flow
sink(second(source(), "b"))  # expect: clean
sink(second("a", other=source()))  # expect: flow
sink(rule("a", source()))  # expect: clean
sink(cached(source()))  # expect: flow
sink(cached("a"))  # expect: clean
sink(Page().title(source()))  # expect: flow
