const { sink, source } = require("./probes");

function prefixer(prefix) {
  return (text) => prefix + text;
}

function twice(step, start) {
  const once = step(start);
  return step(once);
}

function main() {
  const input = source("posted");
  const posted = prefixer(input);
  const known = prefixer("known");
  const captured = twice(posted, "!");
  const passed = twice(known, input);
  const fixed = twice(known, "!");
  sink(captured);
  sink(passed);
  sink(fixed);
}

main();
