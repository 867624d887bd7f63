const app = require("express")();

app.get("/", (req) => req.app.locals.plugin.announce(req.query.text));
