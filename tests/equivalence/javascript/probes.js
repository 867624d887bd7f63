function source(value) { return value; }
function sanitize(value) { return "safe"; }
function sink(value) { console.log(value); }

module.exports = { source, sanitize, sink };
