function source() { return "TAINT"; }
function sanitize(x) { return "safe"; }
function sink(x) { console.log(x); }

const THEME = "theme";
const Keys = Object.freeze({ MOTTO: "motto", THEME: "theme" });
const SECRET = Symbol("secret");

const prefs = new Map();
prefs.set(Keys.MOTTO, source()).set(THEME, "dark");
sink(prefs.get("motto")); // expect: flow
sink(prefs.get(THEME)); // expect: clean
sink(prefs.get(Keys.THEME)); // expect: clean
sink([...prefs.keys()].join()); // expect: clean
sink(Object.fromEntries(prefs).motto); // expect: flow
const seeded = new Map([["motto", source()], ["theme", "dark"]]);
sink(seeded.get("motto")); // expect: flow
sink(seeded.get("theme")); // expect: clean, reported
const plain = { [Keys.MOTTO]: source(), [THEME]: "dark", [SECRET]: source() };
sink(plain[`motto`]); // expect: flow
sink(plain[THEME]); // expect: clean
sink(plain[SECRET]); // expect: flow
