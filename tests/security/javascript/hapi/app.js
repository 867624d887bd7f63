const Hapi = require("@hapi/hapi");

const server = Hapi.server({});
server.route({ method: "GET", path: "/a/{name}", handler: (q) => "Hello " + q.params.name }); // expect: xss
server.route({ method: "GET", path: "/b/{name}", handler: (q) => ({ name: q.params.name }) }); // expect: clean
server.route([{ method: "POST", path: "/go", handler: (q, h) => h.redirect(q.payload.next) }]); // expect: open-redirect
