function source() { return "TAINT"; }
function sanitize(x) { return "safe"; }
function sink(x) { console.log(JSON.stringify(x)); }

function joined(items) {
  let text = "";
  items.forEach((item) => { text += item; });
  return text;
}
sink(joined([source()])); // expect: flow
sink(joined(["plain"])); // expect: clean

function collected(items) {
  const parts = [];
  items.forEach((item) => parts.push(item));
  return parts;
}
sink(collected([source()])); // expect: flow
sink(collected(["plain"])); // expect: clean

function store() {
  let held = "empty";
  const label = "store";
  return { put(value) { held = value; }, take() { return held; }, label() { return label; } };
}
const box = store();
box.put(source());
sink(box.take()); // expect: flow
sink(box.label()); // expect: clean

function assignedLater() {
  let late = "early";
  const show = () => late;
  late = source();
  return show();
}
sink(assignedLater()); // expect: flow

function nested(value) {
  return () => () => value;
}
sink(nested(source())()()); // expect: flow
sink(nested("plain")()()); // expect: clean

function recursive(record) {
  function walk(depth) { return depth ? walk(depth - 1) : record.fixed; }
  return walk(9);
}
sink(recursive({ given: source(), fixed: "plain" })); // expect: clean
