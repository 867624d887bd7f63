function source(): string { return "TAINT"; }
function sanitize(x: unknown): string { return "safe"; }
function sink(x: unknown): void { console.log(x); }

class Batch implements Disposable {
  pending = "";
  constructor(private readonly target: string[]) {}
  [Symbol.dispose](): void { this.target.push(this.pending); }
}
class Lease implements AsyncDisposable {
  constructor(readonly holder: string, readonly kind: string) {}
  async [Symbol.asyncDispose](): Promise<void> {
    sink(this.holder); // expect: flow
    sink(this.kind); // expect: clean
  }
}

async function main(): Promise<void> {
  const posted: string[] = [];
  {
    using batch = new Batch(posted);
    batch.pending = source();
    sink(posted.join()); // expect: clean, reported
  }
  sink(posted.join()); // expect: flow
  await using lease = new Lease(source(), "short");
  sink(lease.holder); // expect: flow
}

main();
