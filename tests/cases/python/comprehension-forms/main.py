def source():
    return "TAINT"


def sanitize(x):
    return "safe"


def sink(x):
    print(x)


def main():
    rows = [{"name": source(), "kind": "user"}]
    sink([row["name"] for row in rows])  # expect: flow
    sink([row["kind"] for row in rows if row["name"]])  # expect: clean
    pairs = {"motto": source()}
    sink([key for key, value in pairs.items()])  # expect: clean
    sink({value for key, value in pairs.items()})  # expect: flow
    sink(list({value: key for key, value in pairs.items()}.values()))  # expect: clean
    sink([cell for line in [[source()]] for cell in line])  # expect: flow
    sink([index for index, row in enumerate(rows)])  # expect: clean
    sink([left for left, right in zip(["a"], [source()])])  # expect: clean
    sink(next(row["name"] for row in rows))  # expect: flow
    if any((found := row["name"]) for row in rows):
        sink(found)  # expect: flow
    word = source()
    sink([word for word in ["a"]])  # expect: clean
    sink([word for word in [word]])  # expect: flow
    sink(word)  # expect: flow
    sink(list(map(sanitize, [word])))  # expect: clean
    sink(list(map(str.strip, filter(None, [word]))))  # expect: flow


main()
