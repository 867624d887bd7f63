export let current = "nobody";
export function remember(user) { current = user; }
export function render(text) { return text; }
export class Page {
  constructor(title) { this.title = title; }
}
export default { render, blank: (text) => "" };
