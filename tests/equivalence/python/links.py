from probes import sink, source


class Link:
    def __init__(self, value, next):
        self.value = value
        self.next = next


def last(head):
    link = head
    while link.next is not None:
        link = link.next
    return link.value


def main():
    input = source("posted")
    tail = Link(input, None)
    head = Link("known", tail)
    end = last(head)
    fixed = head.value
    sink(end)
    sink(fixed)


main()
