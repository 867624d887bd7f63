const fastify = require("fastify")();
const { exec } = require("child_process");

fastify.get("/page", {}, (q, s) => {
  s.type("text/html").send("<p>" + q.query.name); // expect: xss
});
fastify.get("/text", (q, s) => {
  s.send(q.query.name); // expect: clean
});
fastify.register(async (plugin) => {
  plugin.route({ method: "POST", url: "/run", handler: (q) => exec(q.body.tool) }); // expect: command-injection
  plugin.get("/go", (q, s) => s.redirect(q.query.next)); // expect: open-redirect
});
