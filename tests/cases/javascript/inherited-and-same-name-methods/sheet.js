module.exports = class Sheet {
  constructor(text) { this.text = text; }
  static of(text) { return new this(text); }
  body() { return this.text; }
};
