class Sheet:
    def __init__(self, text):
        self.text = text

    @classmethod
    def of(cls, text):
        return cls(text)

    def body(self):
        return self.text


class Framed(Sheet):
    def body(self):
        return "|" + super().body()


class Masked(Sheet):
    def body(self):
        return "****"
