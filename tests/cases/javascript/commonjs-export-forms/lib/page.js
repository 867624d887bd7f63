module.exports = class {
  kind = "page";
  constructor(title) { this.title = title; }
};
