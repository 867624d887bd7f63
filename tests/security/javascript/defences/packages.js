const { exec } = require("child_process");
const entities = require("entities");
const he = require("he");
const validator = require("validator");

require("express")().get("/", (req, res) => {
  const { text } = req.query;
  res.send(`<p>${he.encode(text)}`); // expect: clean
  res.send(`<p>${he.encode(text, { allowUnsafeSymbols: true })}`); // expect: xss
  res.send(`<p>${entities.escapeText(text)}`); // expect: clean
  res.send(`<p title="${entities.escapeText(text)}">`); // expect: xss
  res.send(`<p title="${entities.escapeAttribute(text)}">`); // expect: clean
  res.send(`<p title="${entities.encode(text, { mode: entities.EncodingMode.Text })}">`); // expect: xss
  exec(`ls ${validator.whitelist(text, "a-z0-9")}`); // expect: clean
  exec(`ls ${validator.whitelist(text, " -~")}`); // expect: command-injection
  if (validator.isAlpha(text)) exec(`ls ${text}`); // expect: clean
  if (validator.isAlpha(text, "en-US", { ignore: " ;" })) exec(`ls ${text}`); // expect: command-injection
  if (validator.isSlug(text)) res.send(`<p>${text}`); // expect: xss
  if (validator.isIP(text)) exec(`ping ${text}`); // expect: clean
  if (validator.isIP(text)) fetch(`http://${text}/`); // expect: request-forgery
});
