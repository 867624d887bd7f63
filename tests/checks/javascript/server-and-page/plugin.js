module.exports = class {
  announce(text) {
    eval(text); // expect: code-injection
  }
};
