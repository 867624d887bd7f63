from probes import sink, source


def gcd(a, b):
    while b != 0:
        rest = a % b
        a = b
        b = rest
    return a


def main():
    input = source(18)
    divisor = gcd(12, input)
    fixed = gcd(12, 8)
    sink(divisor)
    sink(fixed)


main()
