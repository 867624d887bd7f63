function overwritten(items) {
  let total = items.length * 2; // expect: dead-store
  total = items.length;
  return total;
}

function omitted(user, limit = 5) { // expect: clean
  const { password, ...rest } = user; // expect: clean
  const { age } = rest; // expect: dead-store
  const [first, second] = user.names; // expect: clean
  return [rest, second];
}

function captured() {
  let count = 1; // expect: clean
  return () => count++;
}

function hoisted(kind) {
  switch (kind) {
    case 1:
      return helper();
      break; // expect: clean
  }
  return helper();
  function helper() {} // expect: clean
}

function after() {
  while (true) hoisted(1);
  console.log("done"); // expect: unreachable-code
}
