import { sink, source } from "./probes";

type Step = (text: string) => string;

function prefixer(prefix: string): Step {
  return (text) => prefix + text;
}

function twice(step: Step, start: string): string {
  const once = step(start);
  return step(once);
}

function main(): void {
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
