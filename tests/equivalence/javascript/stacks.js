const { sink, source } = require("./probes");

class Stack {
  constructor() {
    this.items = [];
  }

  push(item) {
    this.items.push(item);
  }

  pop() {
    return this.items.pop();
  }
}

function main() {
  const input = source("posted");
  const posted = new Stack();
  const known = new Stack();
  posted.push(input);
  known.push("known");
  const top = posted.pop();
  const fixed = known.pop();
  sink(top);
  sink(fixed);
}

main();
