import type { Shape } from "./shape";
import { type Size, draw } from "./draw";
import files = require("fs");
import Alias = Outer.Inner;

export type Pair<First, Second extends object = {}> = [first: First, second?: Second, ...rest: string[]];
type Tuple = [number?, ...boolean[]];
type Mapped<T> = { readonly [Key in keyof T]-?: T[Key] } & { [Key in "a"]+?: 1 } & { [Key in "b"]?: null };
type Item<T> = T extends (infer Inner)[] ? Inner : never;
type Route = `/${string}` | typeof draw | Outer.Named<Size> | (new () => Shape) | (() => void) | readonly Size[];

interface Drawable extends Shape {
  (scale: number): void;
  new (scale: number): Drawable;
  [key: string]: unknown;
  size: Size;
  resize(): this;
}

declare const version: string;
declare module "plugin" {}

function check(value: unknown): asserts value is Shape;
function check(value: unknown, strict?: boolean): asserts value {}
const isShape = (value: unknown): value is Shape => draw<Shape>(<Shape>value!, value as Size, value satisfies Size);
const drawShape = draw<Shape>;

enum Colour {
  Red,
  Green = 4,
}

namespace Outer.Inner {
  export const depth = 2;
}

module Older {
  files.readFileSync("settings");
}

export abstract class Widget<T> extends Base<T> implements Drawable {
  private count: number = 0;
  abstract paint(): void;
  constructor(public readonly name: string) {
    super();
  }
  @logged() override resize(@checked factor = 1) {}
}
