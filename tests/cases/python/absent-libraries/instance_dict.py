class C:
    def __init__(self, **kw): self.__dict__.update(kw)
sink(C(v=source()).v) # expect: flow
