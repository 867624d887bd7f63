const Koa = require("koa");
const Router = require("@koa/router");
const { exec } = require("child_process");

const router = new Router();
router.get("/hello/:name", (c) => {
  c.body = `<p>${c.params.name}</p>`; // expect: xss
  c.body = { name: c.params.name }; // expect: clean
  c.redirect(c.query.next); // expect: open-redirect
});
router.get("/plain", (c) => {
  c.type = "text/plain";
  c.body = c.query.text; // expect: clean
});
new Koa().use(async (c) => exec(c.request.body.tool)); // expect: command-injection
