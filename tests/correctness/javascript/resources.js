const fs = require("fs");

function opened(path) {
  return fs.openSync(path, "r"); // expect: clean
}

function never(path, buffer) {
  const descriptor = opened(path); // expect: resource-leak
  return fs.readSync(descriptor, buffer);
}

function finallyClosed(path, buffer) {
  const descriptor = opened(path); // expect: clean
  try {
    return fs.readSync(descriptor, buffer);
  } finally {
    fs.closeSync(descriptor);
  }
}

function later(path) {
  const descriptor = opened(path); // expect: clean
  return () => fs.closeSync(descriptor);
}

function late(path) {
  const descriptor = opened(path);
  fs.closeSync(descriptor);
  fs.writeSync(descriptor, "a"); // expect: use-after-close
}

class Forgetful {
  constructor(path) {
    this.forgotten = fs.openSync(path); // expect: resource-leak
    this.remembered = fs.openSync(path); // expect: clean
  }

  close() {
    fs.closeSync(this.remembered);
  }
}
