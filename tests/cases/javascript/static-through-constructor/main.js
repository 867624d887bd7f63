function source() { return "TAINT"; }
function sanitize(x) { return "safe"; }
function sink(x) { console.log(x); }

class Session {
  static lastUser = "nobody";
  static realm = "local";
  static #token = "";
  static { this.banner = source(); }
  static keep(token) { this.#token = token; }
  static token() { return Session.#token; }
  constructor(name) { this.name = name; }
  remember(user) { this.constructor.lastUser = user; }
  renamed(name) { return new this.constructor(name); }
}

new Session("a").remember(source());
sink(Session.lastUser); // expect: flow
sink(Session.realm); // expect: clean
sink(Session.banner); // expect: flow
Session.keep(source());
sink(Session.token()); // expect: flow
sink(new Session("a").renamed(source()).name); // expect: flow
sink(new Session(source()).renamed("b").name); // expect: clean
Object.getPrototypeOf(new Session("a")).shared = source();
sink(new Session("b").shared); // expect: flow
