import { sink, source } from "./probes";

class Plain {
  render(text: string): string {
    return text;
  }

  frame(text: string): string {
    return "|" + this.render(text);
  }
}

class Loud extends Plain {
  override render(text: string): string {
    return super.render(text) + "!";
  }
}

class Masked extends Plain {
  override render(text: string): string {
    return "****";
  }
}

function main(): void {
  const input = source("posted");
  const loud: Plain = new Loud();
  const masked: Plain = new Masked();
  const framed = loud.frame(input);
  const fixed = masked.render(input);
  sink(framed);
  sink(fixed);
}

main();
