function source() { return "TAINT"; }
function sink(x) { console.log(x); }

const text = source();
sink(text.trim().slice(0).toUpperCase()); // expect: flow
sink("a,b".replace("b", text)); // expect: flow
sink("a,b".replace(text, "c")); // expect: clean
sink("a,b".replace(/b/, () => text)); // expect: flow
sink(`a,${text}`.split(",")[1]); // expect: flow
sink("a,b".split(text)[0]); // expect: clean
sink("a".concat(text).padEnd(9)); // expect: flow
sink(["a", text].join("-")); // expect: flow
sink(text.startsWith("T")); // expect: clean
sink(/(\w+)/.exec(text)[1]); // expect: flow
sink([...text.matchAll(/\w+/g)][0][0]); // expect: flow
sink(/\w+/.test(text)); // expect: clean
sink(decodeURIComponent(encodeURIComponent(text))); // expect: flow
sink(JSON.parse(JSON.stringify({ text })).text); // expect: flow
sink(Buffer.from(text).toString("utf8")); // expect: flow
