// Counts the functions and calls that TypeScript's parser finds in a folder of JavaScript or TypeScript, as JSON.
//
// Usage: node count_typescript.mjs FOLDER [--per-file]
// A function is anything with parameters and a body. A call is a call expression, a `new` or a tagged template.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative, sep } from "node:path";

function fail(message) {
  console.error(message);
  process.exit(2);
}

function loadTypeScript() {
  // Unlike `import`, `require` also searches NODE_PATH.
  for (const base of [import.meta.url, process.cwd() + sep]) {
    try {
      return createRequire(base)("typescript");
    } catch (error) {
      if (error.code !== "MODULE_NOT_FOUND") throw error;
    }
  }
  return fail("cannot find the package `typescript`: install it, or set NODE_PATH to the folder that holds it");
}

function* sourceFiles(folder) {
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  for (const entry of entries) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && entry.name !== "node_modules") yield* sourceFiles(path);
    else if (entry.isFile() && /\.(js|jsx|mjs|cjs|ts|tsx|mts|cts)$/.test(entry.name)) yield path;
  }
}

function count(ts, path) {
  const counts = { functions: 0, calls: 0 };
  const text = readFileSync(path, "utf8");
  // TypeScript's own files tell their kind by their extension.
  const kind = /\.[cm]?jsx?$/.test(path) ? ts.ScriptKind.JSX : undefined;
  const pending = [ts.createSourceFile(path, text, ts.ScriptTarget.Latest, false, kind)];
  while (pending.length > 0) {
    const node = pending.pop();
    if (ts.isFunctionLike(node) && node.body) counts.functions += 1;
    if (ts.isCallExpression(node) || ts.isNewExpression(node) || ts.isTaggedTemplateExpression(node)) counts.calls += 1;
    ts.forEachChild(node, (child) => void pending.push(child));
  }
  return counts;
}

const [folder, option, ...extra] = process.argv.slice(2);
if (folder === undefined || extra.length > 0 || ![undefined, "--per-file"].includes(option)) {
  fail("usage: node count_typescript.mjs FOLDER [--per-file]");
}
if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) fail(`${folder} is not a folder`);

const ts = loadTypeScript();
const totals = { typescript: ts.version, files: 0, functions: 0, calls: 0, ...(option && { per_file: {} }) };
for (const path of sourceFiles(folder)) {
  const counts = count(ts, path);
  totals.files += 1;
  totals.functions += counts.functions;
  totals.calls += counts.calls;
  if (option) totals.per_file[relative(folder, path).split(sep).join("/")] = counts;
}
console.log(JSON.stringify(totals, null, 2));
