function source() { return "TAINT"; }
function sink(x) { console.log(x); }

const users = [{ name: "ann", comment: source() }];
sink(users.map((user) => user.comment)); // expect: flow
sink(users.map((user) => user.name)); // expect: clean
sink(users.filter((user) => user.name).slice(0).at(0).comment); // expect: flow
sink(users.concat([]).find((user) => user.comment).name); // expect: clean
sink(users.flatMap((user) => [user.comment])[0]); // expect: flow
sink(users.reduce((all, user) => all + user.comment, "")); // expect: flow
sink(users.reduce((all, user) => all + user.name, "")); // expect: clean
sink(Array.from(new Set(users), (user) => user.comment)); // expect: flow

const comments = new Map(users.map((user) => [user.name, user.comment]));
sink(comments.get("ann")); // expect: flow
sink([...comments.keys()]); // expect: clean
for (const [name, comment] of comments.entries()) {
  sink(name); // expect: clean
  sink(comment); // expect: flow
}
sink(Object.fromEntries(comments).ann); // expect: flow

const form = { title: source() };
sink(Object.values(form)[0]); // expect: flow
sink(Object.keys(form)[0]); // expect: clean
for (const [key, value] of Object.entries(form)) {
  sink(key); // expect: clean
  sink(value); // expect: flow
}
sink(Object.assign({ other: "safe" }, form).title); // expect: flow
sink(Object.assign({ other: "safe" }, form).other); // expect: clean

const handlers = {
  show(value) {
    sink(value); // expect: flow
  },
};
Object.values(handlers).forEach((handler) => handler(source()));
