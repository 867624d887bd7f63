// Every kind of expression, in a CommonJS module.
"use strict";
const { join } = require("node:path");

const literals = [null, undefined, true, false, 0x1f, 1e21, 10n, 'é\u{1F600}\n', /a[/]b/giu, , ...more, `a${1}\tb`];
const object = {
  join,
  "quoted key": 1,
  7: 2,
  [computed()]: 3,
  __proto__: base,
  ...literals,
  get size() { return super.size; },
  set size(value) {},
  async *[Symbol.asyncIterator]() {
    for await (const item of this.items) yield await (item).value;
  },
};
const named = function again(count, step = 1, { deep } = {}, ...rest) {
  return count ? again(count - step) : new.target ?? arguments.length;
};
const generator = function* () {};
const arrow = async value => await value;

object.size += 1;
object[key] ||= -literals.length ** 2;
[object.left, object.right] = [object.right, object.left];
({ size: object.copy } = object);
--object.size, typeof missing, void 0, ~1, +"1", delete object?.size;
object?.a.b?.[key]?.(1, ...literals);
(0, object.join)("a") instanceof String && "a" in object;
new Map;
String.raw`a${object}b`;
import("./lazy.js").then((lazy) => lazy.run());

module.exports = { named, generator };
exports.arrow = this.arrow = arrow;
