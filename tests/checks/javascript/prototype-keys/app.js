const app = require("express")();
const FORBIDDEN = new Set(["__proto__", "constructor", "prototype"]);
const settings = {}, bare = Object.create(null), grid = [];
const isObject = (value) => typeof value === "object";

function merge(to, from) {
  for (const key in from) {
    if (typeof from[key] === "object") {
      if (!to[key]) to[key] = {};
      merge(to[key], from[key]);
    } else to[key] = from[key]; // expect: prototype-pollution
  }
}
function mergeEntries(to, from) {
  Object.entries(from).forEach(([key, value]) => {
    if (isObject(value)) to[key] = mergeEntries(to[key] || {}, value);
    else to[key] = value; // expect: prototype-pollution
  });
  return to;
}
function mergeHalfGuarded(to, from) {
  for (const key of Object.keys(from)) {
    if (key === "__proto__") continue;
    if (isObject(from[key]) && to[key]) mergeHalfGuarded(to[key], from[key]);
    else to[key] = from[key]; // expect: prototype-pollution
  }
}
function mergeObjectsOnly(to, from) {
  for (const key of Object.keys(from)) {
    if (key === "__proto__") continue;
    if (isObject(to[key])) mergeObjectsOnly(to[key], from[key]);
    else to[key] = from[key]; // expect: clean
  }
}
function mergeOwnOfSource(to, from) {
  for (const key in from) {
    if (!from.hasOwnProperty(key)) continue;
    if (isObject(to[key])) mergeOwnOfSource(to[key], from[key]);
    else to[key] = from[key]; // expect: prototype-pollution
  }
}
function mergeOwn(to, from) {
  for (const key in from) {
    if (Object.prototype.hasOwnProperty.call(to, key) && isObject(from[key])) mergeOwn(to[key], from[key]);
    else to[key] = from[key]; // expect: clean
  }
}
function mergeListed(to, from) {
  for (const key in from) {
    if (FORBIDDEN.has(key)) continue;
    if (isObject(from[key])) mergeListed(to[key], from[key]);
    else to[key] = from[key]; // expect: clean
  }
}
function trimAll(node) {
  for (const key of Object.keys(node)) {
    if (isObject(node[key])) trimAll(node[key]);
    else node[key] = node[key].trim(); // expect: clean
  }
}
function setPath(object, path, value) {
  const parts = path.split(".");
  const last = parts.pop();
  for (const part of parts) object = object[part] = object[part] || {};
  object[last] = value; // expect: prototype-pollution
}
function setReduced(object, path, value) {
  const parts = path.split(".");
  const last = parts.pop();
  parts.reduce((inner, part) => inner[part], object)[last] = value; // expect: prototype-pollution
}
function setChecked(object, path, value) {
  const parts = path.split(".");
  if (parts.some((part) => FORBIDDEN.has(part))) throw new Error("bad path");
  let inner = object;
  for (const part of parts.slice(0, -1)) inner = inner[part];
  inner[parts[parts.length - 1]] = value; // expect: clean
}

function mergeTestedLate(to, from) {
  for (const key in from) {
    const old = to[key];
    if (key === "__proto__" || key === "constructor") continue;
    if (old) mergeTestedLate(old, from[key]);
    else to[key] = from[key]; // expect: clean
  }
}

function mergeTestedTooLate(to, from) {
  for (const key in from) {
    const old = to[key];
    if (old) mergeTestedTooLate(old, from[key]);
    else if (key !== "__proto__" && key !== "constructor") to[key] = from[key]; // expect: prototype-pollution
  }
}

app.post("/", (req, res) => {
  mergeTestedLate({}, req.body);
  mergeTestedTooLate({}, req.body);
  merge({}, req.body);
  mergeEntries({}, req.body);
  mergeHalfGuarded({}, req.body);
  mergeObjectsOnly({}, req.body);
  mergeOwnOfSource({}, req.body);
  mergeOwn({}, req.body);
  mergeListed({}, req.body);
  trimAll(req.body);
  setPath({}, req.query.path, req.query.value);
  setReduced({}, req.query.path, req.query.value);
  setChecked({}, req.query.path, req.query.value);
});

app.put("/:group/:name", (req, res) => {
  const { group, name } = req.params;
  settings[group][name] = req.body.value; // expect: prototype-pollution
  settings[group].title = req.body.value; // expect: prototype-pollution
  settings[name] = req.body.value; // expect: clean
  settings["user-" + group][name] = req.body.value; // expect: clean
  bare[group][name] = req.body.value; // expect: clean
  settings[group][name] += 1; // expect: clean
  grid[Number(group)][name] = req.body.value; // expect: clean
  if (/^[a-z]+$/.test(group)) settings[group][name] = req.body.value; // expect: clean
});
