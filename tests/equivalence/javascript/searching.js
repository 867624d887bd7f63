const { sink, source } = require("./probes");

function search(items, size, target) {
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

function main() {
  const input = source(7);
  const posted = [1, 3, input];
  const known = [1, 3, 7];
  const found = search(posted, 3, 7);
  const fixed = search(known, 3, input);
  sink(found);
  sink(fixed);
}

main();
