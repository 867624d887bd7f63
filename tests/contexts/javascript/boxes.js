class Circle { draw() {} }
class Square { draw() {} }

class Box {
  put(shape) { this.keep(shape); }
  keep(shape) { this.item = shape; }
  get() { return this.item; }
}

function same(shape) { const all = [shape]; return all[0]; }
function either(shape) { return shape || null; }
function twice(shape) { return either(shape); }

function run() {
  const round = new Box(), flat = new Box();
  round.put(new Circle());
  flat.put(new Square());
  const boxed = round.get();
  boxed.draw();
  const once = same(new Circle()), other = same(new Square());
  const nested = twice(new Circle()), another = twice(new Square());
}
run();
