numbers = [1, 0x_ff, 2.5e3, 3j, -4, ~5, ...]
first, *others = pair = (True, False), None
text = f"{first!r:>{width}} {{é}} {others=}" 'a\n' r"\d"
table = {"key": {1, *others}, **defaults}
squares = [n ** 2 for n in numbers if n % 2 for _ in range(n)]
lookup = {k: v for k, v in table.items()}, {k for k in table}
total = sum(n for n in numbers[1:-1:2])
choose = lambda a, b=2: a if 0 < a <= b or (c := a not in b) else b @ a
call(*numbers, key=table["key", 1:], **table)  # A comment.
