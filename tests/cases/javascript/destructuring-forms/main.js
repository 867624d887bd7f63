function source() { return "TAINT"; }
function sanitize(x) { return "safe"; }
function sink(x) { console.log(x); }

function show({ name, role = "guest", ...rest }, [first, , third] = []) {
  sink(name); // expect: flow
  sink(role); // expect: clean
  sink(rest.note); // expect: flow
  sink(first); // expect: clean
  sink(third); // expect: flow
}
show({ name: source(), note: source() }, ["a", "b", source()]);

let left = source();
let right = "fixed";
[left, right] = [right, left];
sink(left); // expect: clean
sink(right); // expect: flow
const [head, ...tail] = [source(), "b"];
sink(tail[0]); // expect: clean
const { password, ...visible } = { password: source(), login: "root" };
sink(visible); // expect: clean
const defaults = { host: source(), port: source() };
const merged = { ...defaults, host: "localhost" };
sink(merged.host); // expect: clean
sink(merged.port); // expect: flow
const key = "port";
const target = {};
({ [key]: target.port } = merged);
sink(target.port); // expect: flow
for (const [name, value] of Object.entries(defaults)) {
  sink(name); // expect: clean
  sink(value); // expect: flow
}
