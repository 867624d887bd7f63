const app = require("express")();
const { execFile } = require("child_process");
const path = require("path");

const quoted = (text) => "'" + text.replace(/'/g, "\\'") + "'"; // expect: incomplete-escaping
const literal = (text) => "'" + text.replace(/\\/g, "\\\\").replace(/'/g, "\\'") + "'"; // expect: clean
const doubled = (text) => text.replace(/"/, '""'); // expect: incomplete-escaping
const all = (text) => text.replaceAll("<", "&lt;"); // expect: clean

const isBad = (url) => /^\s*(javascript|vbscript):/i.test(url); // expect: incomplete-scheme-check
const isAnyBad = (url) => /^\s*(javascript|vbscript|data):/i.test(url); // expect: clean
const isListed = (url) => ["javascript:", "data:", "vbscript:"].includes(url.protocol); // expect: clean
const isScript = (url) => url.protocol === "javascript:"; // expect: incomplete-scheme-check
const isKnown = (scheme) => ["data", "https", "javascript"].includes(scheme); // expect: clean
const isLanguage = (name) => ["javascript", "python"].includes(name); // expect: clean

app.get("/", (req, res) => {
  res.send("<p>" + req.query.name.replace("<", "&lt;")); // expect: xss
});

app.get("/hosts", (req, res) => {
  const url = req.query.url;
  if (url.includes("example.com")) res.end(); // expect: incomplete-host-check
  if (url.startsWith("https://example.com")) res.end(); // expect: incomplete-host-check
  if (url.startsWith("https://example.com/")) res.end(); // expect: clean
  if (new URL(url).hostname.endsWith("example.com")) res.end(); // expect: incomplete-host-check
  if (new URL(url).hostname.endsWith(".example.com")) res.end(); // expect: clean
  if (/^https:\/\/www.example\.com\//.test(url)) res.end(); // expect: incomplete-host-check
  if (/^https:\/\/www\.example\.com\//.test(url)) res.end(); // expect: clean
});

app.get("/clone", (req, res) => {
  const remote = req.query.remote;
  execFile("git", ["ls-remote", remote]); // expect: argument-injection
  execFile("git", ["ls-remote", "--", remote]); // expect: clean
  execFile("git", ["ls-remote", "https://example.com/" + remote]); // expect: clean
  execFile("git", ["commit", "-m", remote]); // expect: clean
  execFile("git", ["add", path.join("/srv", remote)]); // expect: clean
  execFile("echo", [remote]); // expect: clean
  if (!remote.startsWith("-")) execFile("git", ["ls-remote", remote]); // expect: clean
});

const SHELF = path.resolve("shelf");
const isInside = (file) => path.resolve(file).startsWith(SHELF); // expect: incomplete-path-check
const isFirst = (file) => path.resolve(file).indexOf(SHELF) === 0; // expect: incomplete-path-check
const isBelow = (file) => path.resolve(file).startsWith(SHELF + path.sep); // expect: clean
