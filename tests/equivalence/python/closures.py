from probes import sink, source


def prefixer(prefix):
    return lambda text: prefix + text


def twice(step, start):
    once = step(start)
    return step(once)


def main():
    input = source("posted")
    posted = prefixer(input)
    known = prefixer("known")
    captured = twice(posted, "!")
    passed = twice(known, input)
    fixed = twice(known, "!")
    sink(captured)
    sink(passed)
    sink(fixed)


main()
