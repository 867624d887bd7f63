function source() { return "TAINT"; }
function sanitize(x) { return "safe"; }
function sink(x) { console.log(x); }

function fill(cell) { cell.value = source(); }
function wipe(cell) { cell.value = "wiped"; }

const cell = { value: "empty" };
sink(cell.value); // expect: clean
fill(cell);
sink(cell.value); // expect: flow
wipe(cell);
sink(cell.value); // expect: clean
const config = { db: { host: source() } };
const before = config.db.host;
config.db.host = "localhost";
sink(config.db.host); // expect: clean
sink(before); // expect: flow
const user = { token: source() };
const copy = { ...user };
delete user.token;
sink(user.token); // expect: clean
sink(copy.token); // expect: flow
const shared = { value: source() };
const alias = shared;
alias.value = "wiped";
sink(shared.value); // expect: clean
