from probes import sink, source


class Stack:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop()


def main():
    input = source("posted")
    posted = Stack()
    known = Stack()
    posted.push(input)
    known.push("known")
    top = posted.pop()
    fixed = known.pop()
    sink(top)
    sink(fixed)


main()
