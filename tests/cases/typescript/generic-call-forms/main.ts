function source(): string { return "TAINT"; }
function sanitize(x: unknown): string { return "safe"; }
function sink(x: unknown): void { console.log(x); }

class Client {
  async get<T>(value: T): Promise<{ data: T; status: string }> { return { data: value, status: "ok" }; }
  static of<T>(value: T): T { return value; }
}
const identity = <const T,>(value: T): T => value;
const tag = <T,>(strings: TemplateStringsArray, value: T): T => value;

async function main(client?: Client): Promise<void> {
  sink((await client!.get<string>(source())).data); // expect: flow
  sink((await client!.get<string>(source())).status); // expect: clean
  const reply = await client?.get<Array<Array<string>>>([[source()]]);
  sink(reply?.data[0]![0]); // expect: flow
  sink(await Client.of<Promise<string>>(Promise.resolve<string>(source()))); // expect: flow
  sink(await new Promise<string>((resolve) => resolve(source()))); // expect: flow
  const [fixed, posted] = await Promise.all<[string, string]>(["a", source()]);
  sink(fixed); // expect: clean
  sink(posted); // expect: flow
  const ofText = identity<string>;
  sink(ofText(source())); // expect: flow
  sink(ofText?.("a")); // expect: clean
  sink(tag<string>`id ${source()}`); // expect: flow
}

main(new Client());
