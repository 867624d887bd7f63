const { exec } = require("child_process");
const app = require("express")();

const timed = (options) => (work) => (options.on ? () => console.time(options.on) : work);
const traced = (work) => timed({ on: process.env.TRACE })((...given) => work(...given));

const cleanUp = timed({ on: true })((line) => exec(line)); // expect: clean

require("socket.io")().on("connection", (socket) => {
  socket.on("run", traced((line) => exec(line))); // expect: command-injection
});

app.get("/blank", (req) => {
  exec("ls " + (req.query.all && "-a")); // expect: clean
  exec("ls " + (req.query.flag || "-a")); // expect: command-injection
});
