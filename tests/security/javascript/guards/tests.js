const fs = require("fs");
const path = require("path");
const { exec } = require("child_process");
const validator = require("validator");
const app = require("express")();

const TOOLS = ["ls", "pwd"];
const HOSTS = new Set(["example.com"]);
const NAME = /^[a-z0-9_-]+$/i;
const ROOT = "/srv/files";

app.get("/commands", (req, res) => {
  const { tool, host } = req.query;
  if (TOOLS.includes(tool)) exec(tool); // expect: clean
  if (NAME.test(host)) exec("ping " + host); // expect: clean
  if (host.match(/^\d+$/)) exec("ping " + host); // expect: clean
  if (!/[^a-z.]/.test(host)) exec("ping " + host); // expect: clean
  if (validator.isIP(host)) exec("ping " + host); // expect: clean
  if (!isNaN(host)) exec("kill " + host); // expect: clean
  exec("ping " + host.replace(/[^a-z0-9.]/gi, "")); // expect: clean
  if (/[a-z]+/.test(host)) exec("ping " + host); // expect: command-injection
  if (/^.+$/.test(host)) exec("ping " + host); // expect: command-injection
  exec("ping " + host.replace(/[^a-z]/, "")); // expect: command-injection
  exec("ping " + validator.escape(host)); // expect: command-injection
});

app.get("/files", (req, res) => {
  const file = path.resolve(ROOT, req.query.name);
  if (file.startsWith(ROOT + path.sep)) fs.readFileSync(file); // expect: clean
  const joined = ROOT + "/" + req.query.other;
  if (joined.startsWith(ROOT)) fs.readFileSync(joined); // expect: path-traversal
  if (!req.query.third.includes("..")) fs.readFileSync(ROOT + req.query.third); // expect: clean
  fs.readFileSync(ROOT + req.query.fourth.replace("../", "")); // expect: path-traversal
});

app.get("/links", (req, res) => {
  const target = req.query.to;
  if (HOSTS.has(new URL(target).hostname)) res.redirect(target); // expect: clean
  if (target.startsWith("https://example.com/")) res.redirect(target); // expect: clean
  if (target.startsWith("https://example.com")) res.redirect(target); // expect: open-redirect
  if (target.includes("example.com")) res.redirect(target); // expect: open-redirect
  res.send(target.replace(/&/g, "&amp;").replace(/</g, "&lt;")); // expect: clean
  res.send(target.replace(/[&<>"']/g, (c) => `&#${c.charCodeAt(0)};`)); // expect: clean
  res.send(target.replace(/<script>/g, "")); // expect: xss
});
