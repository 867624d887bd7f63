const lib = require("./lib");
const { Page, text: { keep: renamed } } = require("./lib/index.js");
const make = require("./lib/factory");

function source() { return "TAINT"; }
function sanitize(x) { return "safe"; }
function sink(x) { console.log(x); }

sink(lib.keep(source())); // expect: flow
sink(lib.drop(source())); // expect: clean
sink(renamed(source())); // expect: flow
sink(lib.lazy.keep(source())); // expect: flow
sink(lib.lazy.drop(source())); // expect: clean
sink(new Page(source()).title); // expect: flow
sink(new Page(source()).kind); // expect: clean
sink(make(source()).name()); // expect: flow
sink(make.blank(source())); // expect: clean
require("./lib/state").user = source();
sink(lib.user()); // expect: flow
