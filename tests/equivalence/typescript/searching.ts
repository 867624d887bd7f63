import { sink, source } from "./probes";

function search(items: number[], size: number, target: number): number {
  let low = 0;
  let high = size - 1;
  while (low <= high) {
    const middle = (low + high) >> 1;
    const item = items[middle];
    if (item === target) return item;
    if (item < target) low = middle + 1;
    else high = middle - 1;
  }
  return -1;
}

function main(): void {
  const input = source(7);
  const posted = [1, 3, input];
  const known = [1, 3, 7];
  const found = search(posted, 3, 7);
  const fixed = search(known, 3, input);
  sink(found);
  sink(fixed);
}

main();
