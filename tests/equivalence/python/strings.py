from probes import sanitize, sink, source


def quote(word):
    quoted = f"'{word}'"
    return quoted


def build(words, separator):
    text = ""
    for word in words:
        text += quote(word) + separator
    return text.strip()


def main():
    input = source("posted")
    posted = ["known", input]
    known = ["known"]
    listed = build(posted, " ")
    separated = build(known, input)
    fixed = build(known, " ")
    scrubbed = sanitize(listed)
    sink(listed)
    sink(separated)
    sink(fixed)
    sink(scrubbed)


main()
