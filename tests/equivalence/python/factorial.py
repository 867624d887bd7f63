from probes import sink, source


def iterative(n):
    result = 1
    i = 2
    while i <= n:
        result = result * i
        i = i + 1
    return result


def recursive(n):
    if n <= 1:
        return 1
    rest = recursive(n - 1)
    return n * rest


def main():
    input = source(5)
    counted = iterative(input)
    multiplied = recursive(input)
    fixed = recursive(3)
    sink(counted)
    sink(multiplied)
    sink(fixed)


main()
