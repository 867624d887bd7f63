import { sink, source } from "./probes";

class Link {
  readonly value: string;
  readonly next: Link | null;

  constructor(value: string, next: Link | null) {
    this.value = value;
    this.next = next;
  }
}

function last(head: Link): string {
  let link = head;
  while (link.next !== null) link = link.next;
  return link.value;
}

function main(): void {
  const input = source("posted");
  const tail = new Link(input, null);
  const head = new Link("known", tail);
  const end = last(head);
  const fixed = head.value;
  sink(end);
  sink(fixed);
}

main();
