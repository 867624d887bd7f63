import { sink, source } from "./probes";

function iterative(n: number): number {
  let result = 1;
  let i = 2;
  while (i <= n) {
    result = result * i;
    i = i + 1;
  }
  return result;
}

function recursive(n: number): number {
  if (n <= 1) return 1;
  const rest = recursive(n - 1);
  return n * rest;
}

function main(): void {
  const input = source(5);
  const counted = iterative(input);
  const multiplied = recursive(input);
  const fixed = recursive(3);
  sink(counted);
  sink(multiplied);
  sink(fixed);
}

main();
