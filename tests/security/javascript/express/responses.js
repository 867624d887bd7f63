const express = require("express");
const session = require("express-session");
const escapeHtml = require("escape-html");

const app = express();
app.use(session({ secret: process.env.SECRET })); // expect: insecure-cookie
app.use(session({ secret: process.env.SECRET, cookie: { secure: true } })); // expect: clean

app.get("/hello", (q, s) => {
  s.send(`<h1>Hello ${q.query.name}</h1>`); // expect: xss
  s.status(404).send("No page " + q.params.page); // expect: xss
  s.send("<h1>" + escapeHtml(q.query.name) + "</h1>"); // expect: clean
  s.send("Page " + parseInt(q.query.page, 10)); // expect: clean
  s.send("Length " + q.query.name.length); // expect: clean
  s.send({ name: q.query.name }); // expect: clean
  s.send(q.body); // expect: clean
  s.json(q.query.name); // expect: clean
});

app.get("/plain", (q, s) => {
  s.type("text/plain").send(q.query.text); // expect: clean
});

app.get("/text", (q, s) => {
  s.set("Content-Type", "text/plain");
  s.status(200).send(q.query.text); // expect: clean
});

app.get("/go", (q, s) => {
  s.redirect(q.query.next); // expect: open-redirect
  s.redirect(302, q.query.next); // expect: open-redirect
  s.setHeader("Location", q.query.next); // expect: open-redirect
  s.redirect("/users/" + q.query.id); // expect: clean
  s.redirect(q.get("Referer")); // expect: clean
  s.redirect("https://" + q.headers.host + q.originalUrl); // expect: clean
});

app.get("/headers", (q, s) => {
  s.setHeader(q.query.name, "1"); // expect: header-injection
  s.setHeader("Set-Cookie", "theme=" + q.query.theme); // expect: header-injection
  s.setHeader("Set-Cookie", "theme=" + encodeURIComponent(q.query.theme)); // expect: clean
  s.setHeader("X-Request", q.query.id); // expect: clean
});

app.post("/login", (q, s) => {
  q.session.role = q.body.role; // expect: trust-boundary
  q.session.page = Number(q.body.page); // expect: clean
  s.cookie("auth", "1", { httpOnly: true }); // expect: insecure-cookie
  s.cookie("theme", "dark", { secure: false }); // expect: insecure-cookie
  s.cookie("auth", "1", { httpOnly: true, ...(process.env.TLS ? { secure: true } : {}) }); // expect: clean
  s.cookie("auth", "1", { secure: process.env.NODE_ENV === "production" }); // expect: clean
  s.cookie("theme", "dark"); // expect: clean
});

app.get("/views", (q, s) => {
  s.render(q.query.view); // expect: path-traversal
  s.render("page", q.query); // expect: template-injection
  s.render("page", { title: q.query.title }); // expect: clean
  s.sendFile("/srv/" + q.query.file); // expect: path-traversal
  s.download(q.query.file); // expect: path-traversal
  s.sendFile(q.query.file, { root: "/srv" }); // expect: clean
});
