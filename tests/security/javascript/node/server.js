const http = require("node:http");
const url = require("url");
const fs = require("fs");
const { readFile } = require("fs/promises");
const fse = require("fs-extra");
const path = require("path");
const cp = require("child_process");
const vm = require("vm");
const net = require("net");
const querystring = require("querystring");
const { promisify } = require("util");
const { quote } = require("shell-quote");
const shell = require("shelljs");

const run = promisify(cp.exec);

http.createServer(async (q, s) => {
  const { name } = url.parse(q.url, true).query;
  s.end("<p>" + name); // expect: xss
  s.end(JSON.stringify({ name })); // expect: clean
  s.writeHead(302, { Location: name }); // expect: open-redirect

  fs.createReadStream(path.join("/srv", name)); // expect: path-traversal
  await fs.promises.unlink(name); // expect: path-traversal
  s.end(await readFile(name)); // expect: path-traversal
  await fse.copy("/srv/a", name); // expect: path-traversal
  fs.readFileSync(path.join("/srv", path.basename(name))); // expect: clean
  fs.writeFileSync("/srv/log", name); // expect: clean

  await run(`ls ${name}`); // expect: command-injection
  shell.exec("ls " + name); // expect: command-injection
  cp.spawn("ls", [name], { shell: true }); // expect: command-injection
  cp.spawn("/bin/sh", ["-c", name]); // expect: command-injection
  cp.execFile("ls", [name]); // expect: clean
  cp.execSync("ls " + quote([name])); // expect: clean

  let body = "";
  q.on("data", (chunk) => (body += chunk));
  q.on("end", () => {
    const form = querystring.parse(body);
    eval(form.sum); // expect: code-injection
    vm.runInNewContext(form.sum); // expect: code-injection
    new Function("return " + form.sum); // expect: code-injection
    vm.runInNewContext("a + 1", { a: form.sum }); // expect: clean
    setTimeout(() => console.log(form.sum), 10); // expect: clean
  });
});

http.createServer((q, s) => {
  s.writeHead(200, { "Content-Type": "text/plain" });
  s.end(new URL(q.url, "http://localhost").searchParams.get("a")); // expect: clean
});

http.createServer(async (q, s) => {
  for await (const chunk of q) s.write(chunk); // expect: xss
});

net.createServer((socket) => {
  socket.on("data", (line) => cp.exec(line.toString())); // expect: command-injection
});
