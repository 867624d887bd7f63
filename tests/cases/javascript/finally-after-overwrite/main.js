function source() { return "TAINT"; }
function sanitize(x) { return "safe"; }
function sink(x) { console.log(x); }

function replaced() {
  try { return source(); } finally { return "replaced"; }
}
function kept() {
  let text = source();
  try { return text; } finally { text = "late"; }
}
function overwritten(json) {
  let label = source();
  try { JSON.parse(json); label = "json"; } catch { label = "text"; } finally { json = null; }
  sink(label); // expect: clean
}
function interrupted(json) {
  let label = source();
  try { JSON.parse(json); label = "json"; } catch { json = null; } finally {
    sink(label); // expect: flow
  }
}

sink(replaced()); // expect: clean
sink(kept()); // expect: flow
overwritten("1");
overwritten("{");
interrupted("{");
try {
  throw { detail: source(), code: "E1" };
} catch ({ detail, code }) {
  sink(detail); // expect: flow
  sink(code); // expect: clean
}
