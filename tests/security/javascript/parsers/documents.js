const libxml = require("libxmljs");
const xpath = require("xpath");
const ldap = require("ldapjs");
const ldapEscape = require("ldap-escape");
const yaml = require("js-yaml");
const serialize = require("node-serialize");
const math = require("mathjs");
const ejs = require("ejs");
const Handlebars = require("handlebars");
const app = require("express")();

const directory = ldap.createClient({});
const card = Handlebars.compile("<p>{{name}}</p>");

app.post("/parse", (req, res) => {
  const { text, name } = req.body;
  libxml.parseXml(text, { noent: true }); // expect: xxe
  const tree = libxml.parseXml(text); // expect: clean

  tree.get(`//user[@name='${name}']`); // expect: xpath-injection
  xpath.select(`//user[@name='${name}']`, tree); // expect: xpath-injection
  xpath.select("//user", tree); // expect: clean

  directory.search("o=shop", { filter: `(uid=${name})` }); // expect: ldap-injection
  directory.search("o=shop", { filter: ldapEscape.filter`(uid=${name})` }); // expect: clean
  directory.search("o=shop", { filter: new ldap.EqualityFilter({ attribute: "uid", value: name }) }); // expect: clean

  serialize.unserialize(text); // expect: unsafe-deserialization
  yaml.load(text); // expect: unsafe-deserialization
  yaml.load(text, { schema: yaml.JSON_SCHEMA }); // expect: clean
  JSON.parse(text); // expect: clean

  math.evaluate(text); // expect: code-injection
  math.evaluate("a * 2", { a: text }); // expect: clean

  ejs.render("<p>" + name + "</p>"); // expect: template-injection
  Handlebars.compile(text); // expect: template-injection
  res.send(ejs.render("<p><%= name %></p>", { name })); // expect: clean
  res.send(card({ name })); // expect: clean
});
