const { Server } = require("socket.io");
const WebSocket = require("ws");
const { exec } = require("child_process");

new Server().on("connection", (socket) => {
  socket.on("run", (job) => exec(job.tool)); // expect: command-injection
  socket.on("disconnect", (reason) => exec("logger " + reason)); // expect: clean
});

new WebSocket.Server({ port: 8080 }).on("connection", (peer) => {
  peer.on("message", (text) => eval(text.toString())); // expect: code-injection
});
