import { sink, source } from "./probes";

function gcd(a: number, b: number): number {
  while (b !== 0) {
    const rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

function main(): void {
  const input = source(18);
  const divisor = gcd(12, input);
  const fixed = gcd(12, 8);
  sink(divisor);
  sink(fixed);
}

main();
