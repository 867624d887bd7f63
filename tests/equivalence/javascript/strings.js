const { sanitize, sink, source } = require("./probes");

function quote(word) {
  const quoted = `'${word}'`;
  return quoted;
}

function build(words, separator) {
  let text = "";
  for (const word of words) {
    text += quote(word) + separator;
  }
  return text.trim();
}

function main() {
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
