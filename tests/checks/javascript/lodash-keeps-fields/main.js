const _ = require("lodash");
const { exec } = require("child_process");

require("express")().post("/", (req) => {
  const options = _.defaultsDeep({ page: { title: req.body.title } }, { tool: "zip" });
  exec(options.page.title); // expect: command-injection
  exec(options.tool); // expect: clean
  const jobs = [{ name: req.body.name, tool: "tar" }];
  exec(_.find(jobs, ["tool", "tar"]).name); // expect: command-injection
  exec(_.first(_.sortBy(jobs, "name")).tool); // expect: clean
  _.forEach(jobs, (job) => exec(job.name)); // expect: command-injection
  _.forOwn(req.body, (value, key) => exec(key)); // expect: command-injection
  exec(_.reduce(jobs, (line, job) => line + job.name, "")); // expect: command-injection
  exec(_.transform(jobs, (names, job) => names.push(job.name), [])[0]); // expect: command-injection
  exec(_.get(options, "page.title")); // expect: command-injection
  exec(_.cloneDeep(req.body).tool); // expect: command-injection
  exec(_.pick(req.body, ["tool"]).tool); // expect: command-injection
  exec(_.set({}, "page.title", req.body.title).page.title); // expect: command-injection
  exec(_.set({}, "page.title", req.body.title).tool); // expect: clean
  exec(_.set({}, req.body.key, req.body.title).tool); // expect: command-injection
  exec(_.first(jobs, 2)[0].name); // expect: command-injection
  exec(Object.keys(_.groupBy(jobs, "name"))[0]); // expect: command-injection
});
