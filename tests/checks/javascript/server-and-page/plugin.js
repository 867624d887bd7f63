module.exports = class {
  announce(text) {
    this.page.evaluate(() => document.title);
    eval(text); // expect: code-injection
  }
};
