const fs = require("fs");

require("express")().post("/extension", (req) => {
  fs.unlinkSync(`/srv/a.${req.query.name.split(".").pop()}`); // expect: clean
  fs.unlinkSync(`/srv/${req.query.name.split(".").slice(1).join(".")}`); // expect: path-traversal
  fs.unlinkSync(`/srv/${req.query.name.split("/").pop()}`); // expect: path-traversal
});
