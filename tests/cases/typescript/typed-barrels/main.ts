import { type Renderer, Mirror, Shutter, Service, text } from "./lib";
import type { Options } from "./lib/types";
import shout = require("./lib/shout");

function source(): string { return "TAINT"; }
function sanitize(x: unknown): string { return "safe"; }
function sink(x: unknown): void { console.log(x); }

const options: Options = { title: source() };
const mirror: Renderer = new Mirror();
const shutter: Renderer = new Shutter();
sink(mirror.render(options.title)); // expect: flow
sink(shutter.render(options.title)); // expect: clean
sink(new Service(mirror).run(source())); // expect: flow
sink(new Service(shutter).run(source())); // expect: clean, reported
sink(new text.Mirror().render(source())); // expect: flow
sink(shout(source())); // expect: flow
sink(shout("a")); // expect: clean
