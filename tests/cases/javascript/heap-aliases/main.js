function source() { return "TAINT"; }
function sanitize(x) { return "safe"; }
function sink(x) { console.log(JSON.stringify(x)); }

const shared = { list: [], name: "shared" };
function remember(value) { shared.list.push(value); }
remember(source());
sink(shared.list[0]); // expect: flow
sink(shared.name); // expect: clean

function main() {
  const inner = {};
  const outer = { inner };
  inner.value = source();
  sink(outer.inner.value); // expect: flow

  const deep = { a: { b: { c: "plain" } } };
  sink(deep.a.b.c); // expect: clean
  deep.a.b.c = source();
  sink(deep.a.b.c); // expect: flow

  const far = { a: { b: { c: { d: { e: { f: { g: source() } } } } } }, near: "plain" };
  sink(far.a.b.c.d.e.f.g); // expect: flow
  sink(far.near); // expect: clean

  const fill = (target, value) => { target.value = value; };
  const first = {}, second = {};
  fill(first, source());
  fill(second, "plain");
  sink(first.value); // expect: flow
  sink(second.value); // expect: clean

  const branch = { value: source() };
  if (first.missing) branch.value = "plain";
  sink(branch.value); // expect: flow
  branch.value = "plain";
  sink(branch.value); // expect: clean

  const table = {};
  table[first.missing || "key"] = source();
  sink(table.key); // expect: flow
  sink(Object.assign({}, first).value); // expect: flow
  sink({ ...first, value: "plain" }); // expect: clean
}
main();
