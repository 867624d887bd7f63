function source(): string { return "TAINT"; }
function sanitize(x: unknown): string { return "safe"; }
function sink(x: unknown): void { console.log(x); }

abstract class Entity<in out T> {
  constructor(protected readonly name: T, public kind = "entity") {}
  abstract label(): string;
  describe(): string { return this.label(); }
}
class User extends Entity<string> {
  declare kind: string;
  accessor note = "";
  override label(): string { return this.name; }
}
class Secret extends Entity<string> {
  constructor(name: string, private hint?: string) { super(name, "secret"); }
  override label(): string { return this.hint ?? "****"; }
}

const user: Entity<string> = new User(source());
sink(user.describe()); // expect: flow
sink(user.kind); // expect: clean
sink(new User("root").describe()); // expect: clean
sink(new Secret(source()).describe()); // expect: clean
sink(new Secret("a", source()).describe()); // expect: flow
const noted = new User("a");
noted.note = source();
sink(noted.note); // expect: flow
