"""Scores Hornbeam's call edges against the expected call graphs of PyCG's micro-benchmark.

A case is a folder with a `callgraph.json`, and is analysed alone. An edge is a distinct pair of a caller's and a
callee's dotted names. Recall and precision are taken over the edges of all cases together.

An expected edge counts if its callee is a function of the case: its name starts with that of one of the case's modules.
That leaves out built-in and external callees, and does not depend on what Hornbeam finds. One of Hornbeam's edges
counts if its callee is written in the case with `def` or `lambda`, as Python's own parser finds them. That leaves out
module loads, class bodies and generated members.

Hornbeam's functions get PyCG's names by their place in the source. A name is the module's, without `__init__`, then
those of the enclosing classes and functions. Lambdas are numbered from 1 in each scope, as in `<lambda1>`. A call
outside any `def` or `lambda` is made by the module.
"""

import ast
import json
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from analysis import Call, CallGraph, Function, Span, analyse, argument_parser, print_mean_targets, share, source_line

Edge = tuple[str, str]


def module_name(file: str) -> str:
    return ".".join(part for part in Path(file).with_suffix("").parts if part != "__init__")


def named_functions(node: ast.AST, file: str, scope: str, lambdas: Iterator[int]) -> Iterator[tuple[Span, str]]:
    """Yields the functions under `node`, outer ones first, each with PyCG's name for it."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | ast.ClassDef):
            yield from named_functions(child, file, scope, lambdas)
            continue
        own_name = f"<lambda{next(lambdas)}>" if isinstance(child, ast.Lambda) else child.name
        name = f"{scope}.{own_name}".lstrip(".")
        if not isinstance(child, ast.ClassDef):
            end = (child.end_lineno or 0, (child.end_col_offset or 0) + 1)
            yield Span(file, (child.lineno, child.col_offset + 1), end), name
        yield from named_functions(child, file, name, count(1))


class Case:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        files = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.py"))
        self.modules = {module_name(file) for file in files}
        self.names = {
            span: name
            for file in files
            for span, name in named_functions(
                ast.parse((folder / file).read_bytes()), file, module_name(file), count(1)
            )
        }

    def expected_edges(self) -> set[Edge]:
        graph = json.loads((self.folder / "callgraph.json").read_text(encoding="utf-8"))
        return {
            (caller, callee)
            for caller, callees in graph.items()
            for callee in callees
            if any(callee.startswith(f"{module}.") for module in self.modules)
        }

    def written_name(self, function: Function) -> str | None:
        """Returns PyCG's name for `function` if it is a `def` or a `lambda`."""
        for span, name in self.names.items():
            if span.file != function.span.file:
                continue
            if name.endswith(">"):
                if span.start == function.span.start and function.kind == "lambda":
                    return name
            elif span.start[0] == function.name_line and name.rpartition(".")[2] == function.name:
                return name
        return None

    def caller_name(self, function: Function) -> str:
        enclosing = [
            name
            for span, name in self.names.items()
            if span.file == function.span.file and span.start <= function.span.start and function.span.end <= span.end
        ]
        if function.kind == "module":
            enclosing = []
        return self.written_name(function) or (enclosing[-1] if enclosing else module_name(function.span.file))

    def found_edges(self, graph: CallGraph) -> dict[Edge, Call]:
        return {
            (self.caller_name(call.caller), callee): call
            for call in graph.calls
            for target in call.targets
            if (callee := self.written_name(target))
        }

    def quote(self, file: str, line: int) -> str:
        return f"{file}:{line} `{source_line(self.folder / file, line)}`"

    def quote_declaration(self, name: str) -> str:
        """The expected graphs name no call site, so a missed edge is shown with its callee's line."""
        places = (self.quote(span.file, span.start[0]) for span, written in self.names.items() if written == name)
        return next(places, "(not declared in the case)")


def main() -> None:
    arguments = argument_parser(__doc__, "PyCG's micro-benchmark").parse_args()
    cases = [Case(path.parent) for path in sorted(arguments.folder.rglob("callgraph.json"))]
    if not cases:
        sys.exit(f"{arguments.folder} holds no callgraph.json")
    calls: list[Call] = []
    expected_count = found_count = shared_count = exact_cases = 0
    for case in cases:
        graph = analyse(arguments.hornbeam, case.folder)
        expected, found = case.expected_edges(), case.found_edges(graph)
        calls += graph.calls
        expected_count += len(expected)
        found_count += len(found)
        shared_count += len(expected & found.keys())
        exact_cases += expected == found.keys()
        if arguments.details:
            label = case.folder.relative_to(arguments.folder)
            for caller, callee in sorted(expected - found.keys()):
                print(f"missed {label}: {caller} -> {callee}  {case.quote_declaration(callee)}")
            for caller, callee in sorted(found.keys() - expected):
                call = found[caller, callee]
                print(f"extra  {label}: {caller} -> {callee}  {case.quote(call.span.file, call.line)}")
    print(f"Cases with exactly the expected edges: {share(exact_cases, len(cases))}")
    print(f"Recall: {share(shared_count, expected_count)}")
    print(f"Precision: {share(shared_count, found_count)}")
    print_mean_targets(calls)


if __name__ == "__main__":
    main()
