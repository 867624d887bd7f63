import { sink, source } from "./probes";

function swap(items: number[], i: number, j: number): void {
  const held = items[i];
  items[i] = items[j];
  items[j] = held;
}

function sort(items: number[], size: number): void {
  for (let i = 1; i < size; i += 1) {
    let j = i;
    while (j > 0 && items[j - 1] > items[j]) {
      swap(items, j - 1, j);
      j -= 1;
    }
  }
}

function main(): void {
  const input = source(1);
  const posted = [3, 2, input];
  const known = [3, 2, 1];
  sort(posted, 3);
  sort(known, 3);
  const least = posted[0];
  const fixed = known[0];
  sink(least);
  sink(fixed);
}

main();
