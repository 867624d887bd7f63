const { width } = require("./width");
assert.throws(() => width(null));
