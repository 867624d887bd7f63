const { sink, source } = require("./probes");

class Refusal extends Error {
  constructor(detail) {
    super();
    this.detail = detail;
  }
}

function validate(text) {
  if (text) throw new Refusal(text);
}

function main() {
  const input = source("posted");
  let pending = input;
  try {
    validate(input);
    pending = "accepted";
  } catch (error) {
    const reason = error.detail;
    sink(reason);
  } finally {
    sink(pending);
    pending = "closed";
  }
  const fixed = pending;
  sink(fixed);
}

main();
