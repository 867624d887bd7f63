const { exec } = require("child_process");
const { format, parseISO } = require("date-fns");
const _ = require("lodash");
const moment = require("moment");
const nconf = require("nconf");
const uuid = require("uuid");

const later = _.debounce((line) => exec(line), 10); // expect: command-injection

require("express")().get("/", (req) => {
  const { text } = req.query;
  exec(`at ${format(text, "y")} ${parseISO(text)} ${moment.utc(text).format("Y")}`); // expect: clean
  exec(`at ${format(new Date(), text)}`); // expect: command-injection
  exec(`at ${moment.utc().format(text)}`); // expect: command-injection
  exec(`ls ${uuid.v5(text, uuid.v5.URL)} ${nconf.get(text)}`); // expect: clean
  exec(_.get({ list: "ls" }, text)); // expect: clean
  exec(_.get({ list: "ls" }, "other", text)); // expect: command-injection
  exec(_.get({ a: { b: text } }, "a.b").trim().convert()); // expect: command-injection
  exec(_.zipObject([text], ["ls"]).list); // expect: clean
  exec(_.zipObject(["list"], [text]).list); // expect: command-injection
  exec(_.chunk([text], 2)[0][0]); // expect: command-injection
  later(text);
});
