from probes import sink, source


class Plain:
    def render(self, text):
        return text

    def frame(self, text):
        return "|" + self.render(text)


class Loud(Plain):
    def render(self, text):
        return super().render(text) + "!"


class Masked(Plain):
    def render(self, text):
        return "****"


def main():
    input = source("posted")
    loud = Loud()
    masked = Masked()
    framed = loud.frame(input)
    fixed = masked.render(input)
    sink(framed)
    sink(fixed)


main()
