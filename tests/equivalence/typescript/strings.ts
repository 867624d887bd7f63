import { sanitize, sink, source } from "./probes";

function quote(word: string): string {
  const quoted = `'${word}'`;
  return quoted;
}

function build(words: string[], separator: string): string {
  let text = "";
  for (const word of words) {
    text += quote(word) + separator;
  }
  return text.trim();
}

function main(): void {
  const input = source("posted");
  const posted = ["known", input];
  const known = ["known"];
  const listed = build(posted, " ");
  const separated = build(known, input);
  const fixed = build(known, " ");
  const scrubbed = sanitize(listed);
  sink(listed);
  sink(separated);
  sink(fixed);
  sink(scrubbed);
}

main();
