function source() { return "TAINT"; }
function sink(x) { console.log(x); }

const id = (x) => x;
function countdown(x, n) { return n === 0 ? x : countdown(x, n - 1); }
function even(x, n) { return n === 0 ? x : odd(x, n - 1); }
function odd(x, n) { return even(x, n - 1); }
function apply(step, x) { return step(x); }

class Box {
  set(content) { this.content = content; }
  get() { return this.content; }
}

function box(x) {
  const made = new Box();
  made.set(x);
  return made;
}

sink(id(source())); // expect: flow
sink(id("safe")); // expect: clean
sink(countdown(source(), 3)); // expect: flow
sink(countdown("safe", 3)); // expect: clean
sink(even(source(), 4)); // expect: flow
sink(even("safe", 4)); // expect: clean
sink(box(source()).get()); // expect: flow
sink(box("safe").get()); // expect: clean
sink(apply((x) => id(x), source())); // expect: flow
sink(apply(id, "safe")); // expect: clean
