function source() { return "TAINT"; }
function sanitize(x) { return "safe"; }
function sink(x) { console.log(JSON.stringify(x)); }

function Base(name) { this.name = name; }
Base.prototype.show = function () { return this.name; };
function Quiet(name) { Base.call(this, name); }
Quiet.prototype = Object.create(Base.prototype);
Quiet.prototype.show = function () { return "quiet"; };
function Loud(name) { Base.call(this, name); }
Loud.prototype = Object.create(Base.prototype);
sink(new Loud(source()).show()); // expect: flow
sink(new Loud("plain").show()); // expect: clean
sink(new Quiet(source()).show()); // expect: clean

class Parent {
  static last = "none";
  kind = "parent";
  constructor(name) { this.name = name; }
  show() { return this.name; }
  with(name) { this.name = name; return this; }
}
class Child extends Parent {
  show() { return `child ${super.show()}`; }
  static note(value) { Parent.last = value; }
}
sink(new Child(source()).show()); // expect: flow
sink(new Child(source()).kind); // expect: clean
sink(new Child("plain").with(source()).show()); // expect: flow
Child.note(source());
sink(Parent.last); // expect: flow
