function source(): string { return "TAINT"; }
function sanitize(x: unknown): string { return "safe"; }
function sink(x: unknown): void { console.log(x); }

function pick(value: string): string;
function pick(value: number, fallback: string): string;
function pick(value: string | number, fallback?: string): string { return fallback ?? "none"; }
function label(this: { name: string }, prefix: string, suffix: string): string { return this.name + prefix; }
function assertText(value: unknown): asserts value is string {}
const isText = (value: unknown): value is string => typeof value === "string";

sink(pick(1, source())); // expect: flow
sink(pick(source())); // expect: clean
sink(label.call({ name: "a" }, source(), "b")); // expect: flow
sink(label.call({ name: "a" }, "b", source())); // expect: clean
const raw: unknown = source();
assertText(raw);
sink([raw].filter(isText)[0]); // expect: flow
let late!: string;
(late as unknown) = source();
sink(late); // expect: flow
late! = "fixed";
sink(late); // expect: clean
const cell: { value?: string } = {};
(<any>cell).value ??= source();
sink(cell.value); // expect: flow
(cell as { value: string }).value = "wiped";
sink(cell.value); // expect: clean
sink((sanitize as (text: string) => string)(source())); // expect: clean
