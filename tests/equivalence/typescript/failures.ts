import { sink, source } from "./probes";

class Refusal extends Error {
  readonly detail: string;

  constructor(detail: string) {
    super();
    this.detail = detail;
  }
}

function validate(text: string): void {
  if (text) throw new Refusal(text);
}

function main(): void {
  const input = source("posted");
  let pending = input;
  try {
    validate(input);
    pending = "accepted";
  } catch (error) {
    const reason = (error as Refusal).detail;
    sink(reason);
  } finally {
    sink(pending);
    pending = "closed";
  }
  const fixed = pending;
  sink(fixed);
}

main();
