function find(names) {
  for (const name of names) {
    if (name.startsWith("a")) return name;
  }
  return null;
}

async function load(names) {
  return find(names);
}

function size(text) {
  return text.length; // expect: null-dereference
}

function chosen(wanted) {
  let text;
  if (wanted) text = "a";
  return text.length; // expect: null-dereference
}

function passed() {
  return size(undefined);
}

async function awaited(names) {
  const name = await load(names);
  return name.length; // expect: null-dereference
}

function promised(names) {
  return load(names).then(console.log); // expect: clean
}

function chained(names) {
  return find(names)?.length; // expect: clean
}

function replaced(names) {
  return (find(names) ?? "").length; // expect: clean
}

function typeTested(names) {
  const name = find(names);
  return typeof name === "string" ? name.length : 0; // expect: clean
}

function exits(names) {
  const name = find(names);
  if (!name) throw new Error("none");
  return name.length; // expect: clean
}

function lookedUp(key) {
  const table = new Map();
  return table.get(key).length; // expect: null-dereference
}

/** @param {string | undefined} text */
function annotated(text) {
  return text.length; // expect: null-dereference
}

function cast(names) {
  return /** @type {string} */ (find(names)).length; // expect: clean
}

function inCondition(names, wanted) {
  const name = find(names);
  return wanted && name && name.length; // expect: clean
}

function shared(names) {
  let name = find(names);
  setTimeout(() => (name = "a"));
  return name ? name.length : 0; // expect: clean
}

/**
 * @overload
 * @param {true} wanted
 * @returns {string}
 */
/**
 * @param {boolean} wanted
 * @returns {string | undefined}
 */
function overloaded(wanted) {
  return compute(wanted);
}
overloaded(true).trim(); // expect: clean

async function owner(users, id) {
  const user = await users.findByPk(id);
  return user.name; // expect: null-dereference
}

function page(query) {
  return new URLSearchParams(query).get("page").trim(); // expect: null-dereference
}

function complaint(value) {
  if (value == null) throw new Error(`bad ${value?.name}`); // expect: clean
}

function fallback(isOn) {
  const settings = isOn ? { width: 1 } : null;
  return settings.width; // expect: null-dereference
}

function askedAnotherWay(text, items) {
  const digits = /\d+/;
  if (digits.test(text)) text.match(digits)[0]; // expect: clean
  if (items.some((item) => item.isNew)) items.find((item) => item.isNew).open(); // expect: clean
  const sizes = new Map();
  return [...sizes.keys()].map((key) => sizes.get(key).width); // expect: clean
}

async function cat(cats, id) {
  await cats.findOne({ id }).populate("owner"); // expect: clean
  return (await cats.findOne({ id })).name; // expect: null-dereference
}
