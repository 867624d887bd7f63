const { exec } = require('child_process');
const helpers = require('./helpers');

function Picture(file) {
  this.file = file;
  this.tool = 'identify';
}
Picture.prototype.describe = function () {
  exec(['identify', this.file].join(' ')); // expect: command-injection
};
Picture.prototype.version = function () {
  exec('env ' + this.tool + ' -version'); // expect: clean
};
Picture.prototype._probe = function (flag) {
  exec('identify ' + flag); // expect: clean
};

module.exports = {
  Picture,
  resize: helpers.resize,
  open: () => ({ crop: (area) => exec(`convert -crop ${area}`) }), // expect: command-injection
  whole: (line) => exec(line.trim()), // expect: clean
  program: (tool) => exec(`${tool} --version`), // expect: clean
  asRoot: (command) => exec('sudo ' + command), // expect: clean
  withOptions: (options) => exec('nice ' + options.command), // expect: clean
  checked(name) {
    if (!/^\w+$/.test(name)) throw new Error('bad name');
    exec('identify ' + name); // expect: clean
  },
  read: (name) => require('fs').readFileSync('/srv/' + name), // expect: clean
  getter(key) {
    const get = new Function('row', 'return row.' + key); // expect: code-injection
    return (row) => get('a' + row); // expect: clean
  },
};

function quoted(text) {
  return '"' + text + '"';
}
module.exports.quoted = quoted;
module.exports.formats = () => exec('identify -list ' + quoted('format')); // expect: clean

function compile() {
  return new Function('row', 'return row');
}
module.exports.first = (row) => compile()('a' + row); // expect: clean

function Job(file) {
  this.settings = {};
  this.settings.words = ['"' + file + '"'];
  this.flags = [];
  this.fixed = ['-quiet'];
}
Job.prototype.add = function (flag) {
  this.flags.push(flag);
};
Job.prototype.start = function () {
  exec('convert ' + this.settings.words.join(' ')); // expect: command-injection
  exec('convert ' + this.flags.join(' ')); // expect: command-injection
  exec('convert ' + this.fixed.join(' ')); // expect: clean
};
module.exports.job = (file) => new Job(file);
