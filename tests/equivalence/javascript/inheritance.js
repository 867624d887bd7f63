const { sink, source } = require("./probes");

class Plain {
  render(text) {
    return text;
  }

  frame(text) {
    return "|" + this.render(text);
  }
}

class Loud extends Plain {
  render(text) {
    return super.render(text) + "!";
  }
}

class Masked extends Plain {
  render(text) {
    return "****";
  }
}

function main() {
  const input = source("posted");
  const loud = new Loud();
  const masked = new Masked();
  const framed = loud.frame(input);
  const fixed = masked.render(input);
  sink(framed);
  sink(fixed);
}

main();
