function source(): string { return "TAINT"; }
function sanitize(x: unknown): string { return "safe"; }
function sink(x: unknown): void { console.log(x); }

enum Key { Motto = "motto", Theme = "theme" }
const enum Slot { First, Second }
namespace Format.Html {
  export let banner = "none";
  export function render(text: string): string { return `<p>${text}</p>`; }
}
namespace Format.Html {
  export const twice = (text: string): string => render(render(text));
  export const current = (): string => banner;
}
namespace Audit {
  export function render(text: string): string { return "redacted"; }
}
import Html = Format.Html;

const prefs: Record<Key, string> = { [Key.Motto]: source(), [Key.Theme]: "dark" };
sink(prefs.motto); // expect: flow
sink(prefs[Key.Theme]); // expect: clean
const pair: [first: string, second: string] = [source(), "b"];
sink(pair[Slot.First]); // expect: flow
sink(pair[Slot.Second]); // expect: clean
sink(Html.twice(source())); // expect: flow
sink(Html.twice("a")); // expect: clean
sink(Audit.render(source())); // expect: clean
Format.Html.banner = source();
sink(Html.current()); // expect: flow
