#!/usr/bin/env node
// Every kind of statement, in sloppy code.
<!-- An HTML comment is a comment in a script.
var first = 1, second;
let [head, , third = 3, ...tail] = list;
const { plain, renamed: other, absent = 0, [key]: computed, nested: { deep } = {}, ...others } = object;

outer: for (let row = 0, last = 9; row < last; row++) {
  for (const column of columns) {
    if (column === row) continue outer;
    else if (!column || (row > 2 && column < 5)) break outer;
    else continue;
  }
}
for (var name in object);
for (target.field of list) debugger;
for (;;) break;
while (first < 10) first *= 2;
do second = next(); while (second);
block: {
  if (done) break block;
  function inBlock() {}
}
switch (first) {
  case 1:
    let local = 1;
  default:
    use(local);
    break;
  case 2: {
    throw new Error("two");
  }
}
with (Math) floor(first);

function guarded(resource) {
  for (const attempt of attempts) {
    try {
      if (attempt.skip) continue;
      return resource.open();
    } catch ({ message }) {
      log(message);
    } finally {
      resource.close(() => attempt);
    }
  }
  try {
    using held = resource.lock();
  } catch {}
}

function* numbers() {
  yield;
  const sent = yield 1;
  yield* sent;
}
