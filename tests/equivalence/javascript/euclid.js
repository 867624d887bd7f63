const { sink, source } = require("./probes");

function gcd(a, b) {
  while (b !== 0) {
    const rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

function main() {
  const input = source(18);
  const divisor = gcd(12, input);
  const fixed = gcd(12, 8);
  sink(divisor);
  sink(fixed);
}

main();
