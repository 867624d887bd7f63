function source() { return "TAINT"; }
function sanitize(x) { return "safe"; }
function sink(x) { console.log(x); }

function append(list, item) { list.push(item); }

const queue = [];
append(queue, source());
const fixed = [];
append(fixed, "a");
sink(queue.at(-1)); // expect: flow
sink(fixed.at(-1)); // expect: clean
const spliced = ["a"];
spliced.splice(0, 0, ...queue);
sink(spliced.shift()); // expect: flow
sink(fixed.concat(queue).slice(1).pop()); // expect: flow
sink(fixed.join()); // expect: clean
const rows = queue.flatMap((name) => [{ name, kind: "user" }]);
sink(rows.find((row) => row.kind === "user").name); // expect: flow
sink(rows.map(({ kind }) => kind).join()); // expect: clean
sink(queue.map(sanitize).join()); // expect: clean
sink(Array.from(queue, (item) => `<${item}>`)[0]); // expect: flow
queue.forEach((item, index) => {
  sink(index); // expect: clean
});
for (const [index, item] of queue.entries()) {
  sink(index); // expect: clean
  sink(item); // expect: flow
}
sink(rows.reduce((all, row) => ({ ...all, [row.kind]: row.name }), {}).user); // expect: flow
