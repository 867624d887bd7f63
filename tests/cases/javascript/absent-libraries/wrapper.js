const f = require('lodash').debounce(x => sink(x), 5); // expect: flow
f(source());
