class Circle { draw() {} }
class Square { draw() {} }

class Box {
  item?: Circle | Square;
  put(shape: Circle | Square) { this.keep(shape); }
  keep(shape: Circle | Square) { this.item = shape; }
  get() { return this.item; }
}

function same(shape: Circle | Square) { const all = [shape]; return all[0]; }
function either(shape: Circle | Square) { return shape || null; }
function twice(shape: Circle | Square) { return either(shape); }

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
