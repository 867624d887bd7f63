const Sheet = require("./sheet");

function source() { return "TAINT"; }
function sanitize(x) { return "safe"; }
function sink(x) { console.log(x); }

const Framed = (Base) => class extends Base {
  framed() { return `|${this.body()}|`; }
};
class Invoice extends Framed(Sheet) {}
class Receipt extends Framed(Sheet) {
  body() { return "thanks"; }
}
class Bin {
  push(item) {}
  join() { return "nothing"; }
}

sink(new Invoice(source()).framed()); // expect: flow
sink(new Invoice("fixed").framed()); // expect: clean
sink(new Receipt(source()).framed()); // expect: clean
sink(Invoice.of(source()).body()); // expect: flow
sink(Receipt.of(source()).body()); // expect: clean, reported
const bin = new Bin();
bin.push(source());
sink(bin.join()); // expect: clean
const renderers = { mirror: (text) => text, shutter: (text) => "closed" };
sink(renderers["mirror"](source())); // expect: flow
sink(renderers["shutter"](source())); // expect: clean
