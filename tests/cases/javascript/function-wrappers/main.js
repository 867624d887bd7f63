function source() { return "TAINT"; }
function sanitize(x) { return "safe"; }
function sink(x) { console.log(x); }

const counted = (func) => function (...args) { return func.apply(this, args); };
const scrubbed = (func) => (text) => func(sanitize(text));
const pipe = (...steps) => (input) => steps.reduce((value, step) => step(value), input);
function memoize(func) {
  const cache = new Map();
  return (key) => {
    if (!cache.has(key)) cache.set(key, func(key));
    return cache.get(key);
  };
}

const title = counted((text) => "# " + text);
const rule = counted((text) => "----");
const second = counted((a, b) => b);
sink(title(source())); // expect: flow
sink(title("index")); // expect: clean
sink(rule(source())); // expect: clean
sink(second(source(), "b")); // expect: clean
sink(scrubbed(title)(source())); // expect: clean
sink(memoize(title)(source())); // expect: flow
sink(pipe((text) => text.trim(), title)(source())); // expect: flow
