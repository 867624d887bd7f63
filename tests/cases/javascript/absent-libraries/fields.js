const lib = require('ext');

const user = () => ({ name: source(), home: '/srv' });
const users = () => [user()];

function givesObjects() {
  const merged = lib.merge({}, user());
  sink(merged.name); // expect: flow
  sink(lib.first(users()).name); // expect: flow
  sink(lib.check(user()).value.name); // expect: flow
  sink(lib.parse(source()).any.field); // expect: flow
  sink(lib.parse([source()]).any); // expect: flow
  sink(lib.parse({ input: source() }).any); // expect: flow
  document.title = source();
  sink(lib.observe(document)); // expect: clean
}

function givesText() {
  const text = lib.format(user());
  sink(text); // expect: flow
  sink(text.slice(1)); // expect: flow
  sink(text.split('&')[0]); // expect: flow
  sink('?' + text); // expect: flow
  for (const word of lib.words(user())) sink(word); // expect: flow
}

class Job extends lib.Task {
  constructor() {
    super({ label: source(), folder: '/srv' });
    sink(this.label); // expect: flow
    sink(this.queueName()); // expect: flow
  }
}

class Noted extends lib.Task {
  start() {
    this.owner = user();
    sink(this.queueName()); // expect: clean
    sink(this.toJSON()); // expect: flow
  }
}

class Headed extends lib.Task {
  start() {
    this.title = source();
    sink(this.getTitle()); // expect: flow
  }
}

class Titled extends lib.Task {
  start() {
    this.setTitle(source());
    sink(this.heading()); // expect: flow
  }
}

(function ($) {
  $.last = source();
  sink($.camelCase('a')); // expect: clean
})(jQuery);

sink(jQuery.extend({ line: 'a' }, { line: source() }).line); // expect: flow
sink(jQuery.extend(true, {}, { line: source() }).line); // expect: flow
sink(jQuery.extend({ line: 'a' }, { name: source() }).line); // expect: clean
