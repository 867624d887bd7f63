function source() { return "TAINT"; }
function sanitize(x) { return "safe"; }
function sink(x) { console.log(JSON.stringify(x)); }

const second = (a, b) => b;
const forward = (...all) => second(...all);
sink(forward("plain", source())); // expect: flow
sink(forward(source(), "plain")); // expect: clean

function first() { return arguments[0]; }
sink(first(source(), "plain")); // expect: flow
sink(first("plain", source())); // expect: clean

const all = (...items) => items;
sink(all(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, source())); // expect: flow
sink(second(...["plain"], source())); // expect: flow

function fallback(value = source()) { return value; }
sink(fallback()); // expect: flow
sink(Array.prototype.slice.call([source()])); // expect: flow
