const state = require("./state");

Object.assign(exports, require("./text"), { Page: require("./page") });
exports.text = require("./text");
exports.user = () => state.user;
Object.defineProperty(exports, "lazy", { enumerable: true, get: () => require("./text") });
