// Renders every kind of Markdown syntax with markdown-it 14.1.0, under each preset and with changed rules.

import MarkdownIt from "markdown-it";

const text = `# Heading *one*

Heading two
-----------

Some **strong**, _light_, ~~struck~~ and \`coded\` text -- with "quotes", it's (c) 2020... +- &amp; &#35; &#x41; \\*.
A hard break,\\
a [link](/path "title"), a [reference][key], an ![image *alt*](<a b.png>), <https://example.com>, <a@example.com>,
www.example.com, https://example.com/path?query and <span class="inline">markup</span>.

[key]: https://example.com/ü 'Title'

> A quote
> > inside a quote
lazily continued
- tight
- list
  1. nested
  2. ordered

* loose

* list
***
    indented code

\`\`\`js title
fenced(code);
\`\`\`
<div>
block markup
</div>

| left | right |
|:-----|------:|
| a \\| b | *c* |
# After a table
`;

for (const preset of ["default", "commonmark", "zero"]) {
  new MarkdownIt(preset).render(text);
}

const full = MarkdownIt({ html: true, linkify: true, typographer: true, breaks: true, highlight: (code) => code });
full.render(text, {});
full.renderInline("*inline* [only](javascript:x)");
full.disable(["table", "emphasis"]).enable("table").set({ xhtmlOut: true });
full.use((instance) => {
  instance.core.ruler.push("classes", (state) => {
    for (const token of state.tokens) {
      token.attrSet("id", "first");
      token.attrJoin("class", "plain");
      token.attrGet("class");
    }
  });
  instance.inline.ruler.before("text", "early", () => false);
  instance.block.ruler.after("code", "late", () => false);
  instance.block.ruler.at("late", () => false);
});
full.renderer.render(full.parse(text, {}), full.options, {});
