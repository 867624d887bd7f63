function source() { return "TAINT"; }
function sanitize(x) { return "safe"; }
function sink(x) { console.log(x); }

class Button {
  constructor(label) {
    this.label = label;
    this.read = this.read.bind(this);
  }
  read() { return this.label; }
}
function second(a, b) { return b; }
function forward() { return second.apply(this, arguments); }
function collect() { return Array.prototype.slice.call(arguments, 1); }
function Base(name) { this.name = name; }
function Child(name) { Base.call(this, name); this.kind = "child"; }

const { read } = new Button(source());
sink(read()); // expect: flow
sink(new Button("ok").read()); // expect: clean
sink(forward("a", source())); // expect: flow
sink(forward(source(), "b")); // expect: clean
sink(second.bind(null, source())("b")); // expect: clean
sink(second.bind(null, "a").bind(null, source())()); // expect: flow
sink(second.apply(null, [source(), "b"])); // expect: clean
sink(Reflect.apply(second, null, ["a", source()])); // expect: flow
sink(collect("a", source())[0]); // expect: flow
sink(new Child(source()).name); // expect: flow
sink(new Child(source()).kind); // expect: clean
const list = [];
Array.prototype.push.apply(list, [source()]);
sink(list[0]); // expect: flow
