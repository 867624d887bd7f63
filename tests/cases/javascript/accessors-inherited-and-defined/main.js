function source() { return "TAINT"; }
function sanitize(x) { return "safe"; }
function sink(x) { console.log(x); }

class Base {
  set title(text) { this._title = text; }
  get title() { return this._title; }
  static get motto() { return source(); }
}
class Page extends Base {
  get heading() { return `# ${super.title}`; }
}
class Hidden extends Base {
  set title(text) {}
  get title() { return "hidden"; }
}

const page = new Page();
page.title = source();
sink(page.heading); // expect: flow
const { heading } = page;
sink(heading); // expect: flow
const hidden = new Hidden();
hidden.title = source();
sink(hidden.title); // expect: clean
sink(Page.motto); // expect: flow
const request = {};
Object.defineProperty(request, "query", { get() { return source(); } });
Object.defineProperty(request, "method", { value: "GET" });
sink(request.query); // expect: flow
sink(request.method); // expect: clean
const audit = {
  set entry(text) {
    sink(text); // expect: flow
  },
};
audit.entry = source();
sink({ ...{ get live() { return source(); } } }.live); // expect: flow
