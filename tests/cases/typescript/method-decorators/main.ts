function source(): string { return "TAINT"; }
function sanitize(x: unknown): string { return "safe"; }
function sink(x: unknown): void { console.log(x); }

type Method = (this: unknown, text: string) => string;

function logged(method: Method, context: ClassMethodDecoratorContext): Method {
  return function (text) { return method.call(this, text); };
}
function scrubbed(method: Method, context: ClassMethodDecoratorContext): Method {
  return function (text) { return method.call(this, sanitize(text)); };
}
function supplied(read: () => string) {
  return (method: Method, context: ClassMethodDecoratorContext): Method =>
    function () { return method.call(this, read()); };
}

class Page {
  @logged title(text: string): string { return "# " + text; }
  @scrubbed footer(text: string): string { return text; }
  @supplied(() => source()) greet(visitor: string): string { return visitor; }
}

const page = new Page();
sink(page.title(source())); // expect: flow
sink(page.title("index")); // expect: clean
sink(page.footer(source())); // expect: clean, reported
sink(page.greet("nobody")); // expect: flow
