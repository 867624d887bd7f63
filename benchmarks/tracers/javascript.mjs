// Runs a workload and writes the calls between one package's functions: javascript.mjs FOLDER WORKLOAD OUTPUT.
//
// In a temporary copy of the surrounding `node_modules`, each function in FOLDER is made to report that it has started.
// Its caller is read from the engine's own stack, which stays right across exceptions, generators and `await`.
// A constructor that a class does not write is not observed as a callee, nor is a generator with a rest parameter.

import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const [folder, workload, output] = process.argv.slice(2);
const depth = folder.split(path.sep).indexOf("node_modules");
if (depth < 0) throw new Error(`${folder} is not inside node_modules`);
const modules = folder.split(path.sep, depth + 1).join(path.sep);
const acorn = createRequire(path.join(modules, "tracer.js"))("acorn");

const functions = [];
const sources = new Map();
const calls = new Map();

function parse(text) {
  const options = { ecmaVersion: "latest", locations: true };
  try {
    return acorn.parse(text, { ...options, sourceType: "module" });
  } catch {
    return acorn.parse(text, { ...options, sourceType: "script", allowReturnOutsideFunction: true });
  }
}

function* descendants(node) {
  yield node;
  for (const child of Object.values(node).flat()) {
    if (typeof child?.type === "string") yield* descendants(child);
  }
}

// Returns the pieces of text, each with its position, that make `node` report its start. None adds a line.
function probes(node, index) {
  const enter = `__enter(${index})`;
  if (node.expression) return [[node.body.loc.start, `(${enter}, `], [node.body.loc.end, ")"]];
  const { line, column } = node.body.loc.start;
  const directive = node.body.body.findLast((statement) => statement.directive);
  return [[directive?.loc.end ?? { line, column: column + 1 }, `;${enter};`]];
}

// A generator's body first runs when it is resumed, but its parameters are evaluated when it is called.
function generatorProbes(node, index, text) {
  const last = node.params.at(-1);
  if (last?.type === "RestElement") return [];
  const from = last?.end ?? node.start;
  const tokens = [...acorn.tokenizer(text.slice(from, node.body.start), { ecmaVersion: "latest" })];
  const comma = last && tokens.length === 1 ? "," : "";
  return [[acorn.getLineInfo(text, from + tokens.at(-1).start), `${comma}...{[__enter(${index})]: __unused}`]];
}

function instrument(file, name) {
  const text = fs.readFileSync(file, "utf8");
  const lines = text.split("\n");
  // Acorn and the engine count UTF-16 units from 0; the trace counts characters from 1.
  const point = ({ line, column }) => [line, [...lines[line - 1].slice(0, column)].length + 1];
  const insertions = lines.map(() => []);
  for (const node of descendants(parse(text))) {
    if (!/^(Arrow)?Function(Declaration|Expression)$/.test(node.type)) continue;
    const [line, column] = point(node.loc.start);
    // A call of the function itself can start where the function does.
    const index = functions.push([name, [line, column], [line, column + 1], point(node.loc.end)]) - 1;
    for (const [at, piece] of node.generator ? generatorProbes(node, index, text) : probes(node, index)) {
      insertions[at.line - 1].push([at.column, piece]);
    }
  }
  for (const pieces of insertions) pieces.sort(([first], [second]) => first - second);
  const insert = (line, [column, piece]) => line.slice(0, column) + piece + line.slice(column);
  fs.writeFileSync(file, lines.map((line, index) => insertions[index].reduceRight(insert, line)).join("\n"));

  const originalPoint = (line, column) => {
    for (const [at, piece] of insertions[line - 1]) {
      if (at < column) column = Math.max(at, column - piece.length);
    }
    return point({ line, column });
  };
  sources.set(file, { name, originalPoint });
}

function enter(callee) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const holder = {};
  Error.prepareStackTrace = (_, frames) => frames;
  Error.stackTraceLimit = 5;
  Error.captureStackTrace(holder, enter);
  // Built-in functions have no line. An asynchronous frame awaits the callee and did not call it.
  const caller = holder.stack.slice(1).find((frame) => frame.getLineNumber() !== null && !frame.isAsync());
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  const file = caller?.getFileName();
  if (!file) return;
  const call = [file, caller.getLineNumber(), caller.getColumnNumber() - 1, callee];
  calls.set(call.join(), call);
}

function writeTrace() {
  const own = [...calls.values()].flatMap(([file, line, column, callee]) => {
    const source = sources.get(file.startsWith("file:") ? fileURLToPath(file) : file);
    return source ? [[source.name, ...source.originalPoint(line, column), callee]] : [];
  });
  fs.writeFileSync(output, JSON.stringify({ functions, calls: own }));
}

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "tracer-")));
try {
  fs.cpSync(modules, path.join(scratch, "node_modules"), { recursive: true, dereference: true });
  const copy = path.join(scratch, "node_modules", path.relative(modules, folder));
  for (const file of fs.readdirSync(copy, { recursive: true }).sort()) {
    if (/\.[cm]?js$/.test(file)) instrument(path.join(copy, file), path.join(path.basename(folder), file));
  }
  const program = path.join(scratch, path.basename(workload));
  fs.copyFileSync(workload, program);
  globalThis.__enter = enter;
  await import(pathToFileURL(program));
  writeTrace();
} finally {
  fs.rmSync(scratch, { recursive: true });
}
