let calls = 0;

class Order {}

function shout(text) {
  return text.toUpperCase(); // helper
}

export function unrelated() {
  const other = "other"; // unrelated
  console.log(shout(other));
}

export function run(wanted) {
  const name = source(); // source
  const noise = calls + 1; // noise
  const order = new Order(); // container
  order.label = shout(name); // store
  if (wanted) { // branch
    sink(order.label); // sink
  }
  count(noise); // after
}

function count(step) { calls += step; }

function rename(order) { order.label = "a"; }

export function twice(number) {
  rename({});
  return number * 2;
}

function fail() { throw new RangeError(); }

export function relay() { fail(); }

export function absorb() {
  try { // try
    fail(); // throws
  } catch (error) {
    count(1); // handler
  }
}

function orphan() { helped(); }

function helped() {}

export function reveal() {
  let answer = "no";
  if (source() === "secret") answer = "yes";
  sink(answer); // implicit
  sink("always");
}
