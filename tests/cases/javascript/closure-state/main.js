function source() { return "TAINT"; }
function sanitize(x) { return "safe"; }
function sink(x) { console.log(x); }

function makeStore(initial) {
  let state = initial;
  return { get: () => state, set(next) { state = next; } };
}
function useState(value) {
  return [() => value, (next) => { value = next; }];
}
const registry = (function () {
  const names = [];
  function add(name) { names.push(name); }
  function first() { return names[0]; }
  return { add, first, version: () => "v1" };
})();

const posted = makeStore("empty");
const fixed = makeStore("empty");
sink(posted.get()); // expect: clean, reported
posted.set(source());
fixed.set("a");
sink(posted.get()); // expect: flow
sink(fixed.get()); // expect: clean, reported
const [read, write] = useState("");
write(source());
sink(read()); // expect: flow
registry.add(source());
sink(registry.first()); // expect: flow
sink(registry.version()); // expect: clean
const first = (a) => (b) => a;
sink(first(source())("b")); // expect: flow
sink(first("a")(source())); // expect: clean
