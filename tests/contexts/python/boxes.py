class Circle:
    def draw(self): pass

class Square:
    def draw(self): pass

class Box:
    def put(self, shape): self.keep(shape)
    def keep(self, shape): self.item = shape
    def get(self): return self.item

def same(shape):
    held = [shape]
    return held[0]

def either(shape): return shape or None

def twice(shape): return either(shape)

def run():
    round = Box()
    flat = Box()
    round.put(Circle())
    flat.put(Square())
    boxed = round.get()
    boxed.draw()
    once = same(Circle())
    other = same(Square())
    nested = twice(Circle())
    another = twice(Square())

run()
