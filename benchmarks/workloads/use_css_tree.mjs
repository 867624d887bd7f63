// Parses, walks, validates, changes and prints a style sheet with css-tree 3.1.0.

import * as tree from "css-tree";

const text = String.raw`/*! kept */ @charset "utf-8";
@import url("a.css") layer(base) supports(display: grid) screen;
@layer base, theme;
@font-face { font-family: "A\"B"; src: url(a\ b.woff); unicode-range: U+26, U+0-7F }
@media screen and (min-width: 10px) and (aspect-ratio: 4/3), (1px < width <= 2px) { a { color: red !important } }
@supports (display: flex) and (not selector(a > b)) { b { display: flex } }
@container side (width > 1em) { c { margin: 0 auto } }
@scope (.a) to (.b) { d { top: calc(1px + (2% * 3)) } }
@page :first { margin: 1in }
@keyframes turn { from { opacity: 0 } 50% { opacity: .5 } }
svg|a#b.c[d^="e" i] > f:not(.g, :nth-child(2n + 1 of h)):lang(en)::before ~ * {
  --custom: { any }; color: #fff; width: var(--custom, 1px); grid-template-columns: [a] 1fr;
  background: rgb(1 2 3 / 50%) url(b.png); & .nested { -webkit-transition: all 1s }
}
<!-- broken { color red; top: 1red; unknown: 1 } -->`;

const errors = [];
const sheet = tree.parse(text, { positions: true, onParseError: (error) => errors.push(error.formattedMessage) });
tree.parse(text, { parseValue: false, parseRulePrelude: false, parseAtrulePrelude: false });
tree.parse("color: red; top: 0", { context: "declarationList" });
tree.tokenize(text, () => {});
tree.generate(sheet);
tree.generate(sheet, { sourceMap: true, mode: "spec" });

const { lexer } = tree;
lexer.checkStructure(sheet);
tree.walk(sheet, {
  visit: "Declaration",
  enter(node) {
    if (!["color", "top", "unknown", "margin", "display", "width", "opacity"].includes(node.property)) return;
    const match = lexer.matchDeclaration(node);
    if (match.matched) match.isType(node.value.children.first, "color");
  },
});
tree.walk(sheet, {
  reverse: true,
  leave(node, item, list) {
    if (node.type === "Comment") list.remove(item);
    if (node.type === "Atrule" && node.name === "page") lexer.matchAtrulePrelude(node.name, node.prelude);
  },
});
lexer.matchType("length", "1px");
lexer.match("<number> | <string>#", "'a', 'b'");
lexer.matchAtruleDescriptor("font-face", "font-family", "serif");
lexer.findValueFragments("color", tree.parse("red", { context: "value" }), "Type", "color");

tree.find(sheet, (node) => node.type === "Url");
tree.findLast(sheet, (node) => node.type === "Hash");
tree.findAll(sheet, (node) => node.type === "Dimension");
const copy = tree.fromPlainObject(tree.toPlainObject(tree.clone(sheet)));
const rules = copy.children.filter((node) => node.type === "Atrule").map((node) => node);
rules.push(rules.shift().data);
rules.prependList(rules.copy());
JSON.stringify([rules, [...rules].length]);

const syntax = tree.definitionSyntax.parse("[ <length [0,10]> | auto ]{1,4} && <'color'>? || fit( <number># )");
tree.definitionSyntax.walk(syntax, () => {});
tree.definitionSyntax.generate(syntax);
tree.ident.decode(tree.ident.encode("1 a"));
tree.keyword("-webkit-box");
tree.fork({ properties: { size: "small | large" } }).lexer.matchProperty("size", "small");
