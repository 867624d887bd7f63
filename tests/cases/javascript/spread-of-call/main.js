function source() { return "TAINT"; }
function sanitize(x) { return "safe"; }
function sink(x) { console.log(x); }

const repeat = (word) => [word, word];
const stubs = (word) => ["-", "-"];
const options = (subject) => ({ subject, channel: "mail" });
const second = (a, b) => b;
const tag = (strings, ...values) => values[0];
const literal = (strings, ...values) => strings.join("?");
function* pages(text) { yield* repeat(text); }
class Bag {
  constructor(...items) { this.items = items; }
  *[Symbol.iterator]() { yield* this.items; }
}

sink([...repeat(source())][0]); // expect: flow
sink([...stubs(source())][0]); // expect: clean
sink(["head", ...repeat(source())][0]); // expect: clean, reported
sink(second(...repeat(source()))); // expect: flow
sink(second(source(), ...stubs("a"))); // expect: clean
sink({ ...options(source()) }.subject); // expect: flow
sink({ ...options(source()) }.channel); // expect: clean
sink([...new Set(pages(source()))][0]); // expect: flow
sink([...new Bag(...repeat(source()))][0]); // expect: flow
sink([...new Bag("a")][0]); // expect: clean
sink(tag`id ${source()}`); // expect: flow
sink(literal`id ${source()}`); // expect: clean
