// Classes, and every form of import and export.
import "./setup.js";
import Base, { helper, default as Again, "odd name" as odd } from "./base.js";
import * as everything from "./everything.js";
import data from "./data.json" with { type: "json" };

@registered
@library.tagged("shape")
export class Shape extends Base {
  static count = 0;
  static #instances = new Set();
  #area;
  [helper()] = () => this.#area;

  static {
    var limit = data.limit;
    this.limit = limit;
  }

  constructor(area) {
    if (area) super(area);
    else super();
    Shape.#instances.add(this);
  }

  get area() { return this.#area; }
  set area(value) { super.area = value; }
  static is(value) { return #area in value && super.is(value); }
  async #measure() { return super.measure(import.meta.url); }
}

const Anonymous = class extends everything.mixin(Again) {
  field = odd;
};
export const { width, height } = data, depth = await helper();
export function area() {}
export { Anonymous, area as measure };
export { default, helper as help } from "./base.js";
export * from "./everything.js";
export * as all from "./everything.js";
