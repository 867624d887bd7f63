import tools, { render, Page, current, remember, legacy } from "./lib/index.mjs";
import { keep } from "./lib/legacy.cjs";

function source() { return "TAINT"; }
function sanitize(x) { return "safe"; }
function sink(x) { console.log(x); }

sink(render(source())); // expect: clean
sink(tools.render(source())); // expect: flow
sink(new Page(source()).title); // expect: flow
sink(legacy.drop(source())); // expect: clean
sink(keep(source())); // expect: flow
remember(source());
sink(current); // expect: flow
const { render: loaded, default: whole } = await import("./lib/deep.mjs");
sink(loaded(source())); // expect: flow
sink(whole.blank(source())); // expect: clean
await import("./lib/index.mjs").then((lib) => {
  sink(lib.render(source())); // expect: clean
});
