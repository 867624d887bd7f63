class Repo:
    def get(self, k): sink(k) # expect: flow
def use(r: Repo): r.get(source())
