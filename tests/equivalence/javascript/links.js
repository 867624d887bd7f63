const { sink, source } = require("./probes");

class Link {
  constructor(value, next) {
    this.value = value;
    this.next = next;
  }
}

function last(head) {
  let link = head;
  while (link.next !== null) link = link.next;
  return link.value;
}

function main() {
  const input = source("posted");
  const tail = new Link(input, null);
  const head = new Link("known", tail);
  const end = last(head);
  const fixed = head.value;
  sink(end);
  sink(fixed);
}

main();
