import { sink, source } from "./probes";

class Stack {
  private readonly items: string[];

  constructor() {
    this.items = [];
  }

  push(item: string): void {
    this.items.push(item);
  }

  pop(): string | undefined {
    return this.items.pop();
  }
}

function main(): void {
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
