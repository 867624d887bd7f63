function source() { return "TAINT"; }
function sink(x) { console.log(x); }

function numbers() {
  if (1 / 2 > 0) sink(source()); // expect: flow
  if (1 / 2 === 0) sink(source()); // expect: clean
  if (2147483647 + 1 < 0) sink(source()); // expect: clean
  if ((2147483647 + 1 | 0) < 0) sink(source()); // expect: flow
  if (-1 >>> 0 !== 4294967295) sink(source()); // expect: clean
  if (0.1 + 0.2 !== 0.3) sink(source()); // expect: flow
  if (1 / -0 < 0) sink(source()); // expect: flow
  if (1n !== 1) sink(source()); // expect: flow
  if (7n / 2n === 3n) sink(source()); // expect: flow
  if (7n / 2n > 3n) sink(source()); // expect: clean
}

function coercions() {
  if ("1" == 1) sink(source()); // expect: flow
  if ("1" === 1) sink(source()); // expect: clean
  if (1 + 2 + "3" !== "33") sink(source()); // expect: clean
  if ("10" < "9" && "10" > 9) sink(source()); // expect: flow
  if (null == 0) sink(source()); // expect: clean
  let digits = "1";
  digits++;
  if (digits === 2) sink(source()); // expect: flow
  if (digits === "11") sink(source()); // expect: clean
  if ("\uD800" !== "\uD801") sink(source()); // expect: flow
  if ("\uD83D" + "\uDE00" === "😀") sink(source()); // expect: flow
}

numbers();
coercions();
