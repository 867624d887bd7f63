const cp = require('ext');
const run = cp.sink.bind(cp); run(source()); // expect: flow
const h = {a: cp.sink}; h.a(source()); // expect: flow
