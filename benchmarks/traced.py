"""Runs a workload on a real package under a call tracer, and scores Hornbeam's call graph on the calls observed.

The folder is an installed Python package, or the source folder of a package in `node_modules`, where acorn must be
installed too. The workload's suffix picks the tracer. Hornbeam sees a copy of the folder alone: neither the workload
nor the package's dependencies.

A call is observed when a function written in the package starts, and the nearest frame below it that is not a built-in
function is the package's too. So callbacks from built-in functions, accessors and special methods all count, and module
loads do not. Each tracer's opening comment says what it cannot see.

On both sides a call belongs to the innermost written function whose code contains it, or else to its module. That puts
comprehensions and class bodies in their enclosing function. Distinct edges are counted in two ways:

- by function: a caller and a callee, found if any call in that caller has that target;
- by line: a caller, a line and a callee, found if such a call also spans that line.

The workload runs only part of the package, so an extra edge need not be wrong. The mean number of targets, which is
taken over the whole package, stands in for precision.
"""

import json
import shutil
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from analysis import (
    Call,
    CallGraph,
    Function,
    Span,
    analyse,
    argument_parser,
    print_mean_targets,
    run,
    share,
    source_line,
)

TRACERS = Path(__file__).parent / "tracers"


@dataclass(frozen=True, order=True)
class Written:
    """A function as the tracer's parser found it. What lies from `code_start` to its end runs in its own frame."""

    span: Span
    code_start: tuple[int, int]


@dataclass(frozen=True, order=True)
class Edge:
    file: str
    line: int
    caller_start: tuple[int, int]
    callee: Written

    def without_line(self) -> "Edge":
        return Edge(self.file, 0, self.caller_start, self.callee)


class Trace:
    """A tracer's output. A function is a file, a start, the start of its code and an end, each a line and a column.

    A call is a file, a line, a column and the index of its callee.
    """

    def __init__(self, text: str) -> None:
        trace = json.loads(text)
        functions = [
            Written(Span(file, tuple(start), tuple(end)), tuple(code_start))
            for file, start, code_start, end in trace["functions"]
        ]
        self.functions: dict[str, list[Written]] = defaultdict(list)
        for function in functions:
            self.functions[function.span.file].append(function)
        self.edges = {
            Edge(file, line, self.caller_start(file, (line, column)), functions[callee])
            for file, line, column, callee in trace["calls"]
        }

    def caller_start(self, file: str, point: tuple[int, int]) -> tuple[int, int]:
        """Returns where the code of the innermost function around `point` starts, or (0, 0) for the module."""
        around = (each.code_start for each in self.functions[file] if each.code_start <= point < each.span.end)
        return max(around, default=(0, 0))

    def written(self, function: Function) -> Written | None:
        """Returns the outermost function in the span of Hornbeam's `function`, which may begin with a name or a key."""
        if function.synthetic or function.kind in ("module", "initializer"):
            return None
        span = function.span
        inside = [each for each in self.functions[span.file] if span.start <= each.span.start < span.end]
        return max(sorted(inside), key=lambda each: each.span.end, default=None)


def record(folder: Path, workload: Path) -> Trace:
    tracer = [sys.executable, "-B", f"{TRACERS}/python.py"]
    if workload.suffix != ".py":
        tracer = ["node", f"{TRACERS}/javascript.mjs"]
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "trace.json")
        run([*tracer, folder, workload, output])
        return Trace(output.read_text(encoding="utf-8"))


def analyse_package(hornbeam: str, folder: Path) -> CallGraph:
    with tempfile.TemporaryDirectory() as project:
        shutil.copytree(folder, Path(project, folder.name))
        return analyse(hornbeam, Path(project))


def static_edges(graph: CallGraph, trace: Trace) -> list[tuple[Edge, Call, str]]:
    written = {function: trace.written(function) for function in graph.functions}
    return [
        (Edge(call.span.file, call.line, trace.caller_start(call.span.file, call.span.start), callee), call, reason)
        for call in graph.calls
        for target, reason in call.targets.items()
        if (callee := written[target])
    ]


def spanned_lines(edge: Edge, call: Call) -> set[Edge]:
    lines = range(call.span.start[0], call.span.end[0] + 1)
    return {Edge(edge.file, line, edge.caller_start, edge.callee) for line in lines}


def describe(root: Path, edge: Edge) -> str:
    places = ((edge.file, edge.line), (edge.callee.span.file, edge.callee.span.start[0]))
    return "  ->  ".join(f"{file}:{line} `{source_line(root / file, line)}`" for file, line in places)


def main() -> None:
    parser = argument_parser(__doc__, "the package's source folder")
    parser.add_argument("workload", type=Path, help="a program that uses the package, such as those in workloads/")
    arguments = parser.parse_args()
    folder: Path = arguments.folder.resolve()
    trace = record(folder, arguments.workload.resolve())
    if not trace.edges:
        sys.exit(f"{arguments.workload} made no call between functions in {folder}")
    graph = analyse_package(arguments.hornbeam, folder)
    ours = static_edges(graph, trace)
    by_line = {each for edge, call, _ in ours for each in spanned_lines(edge, call)}
    by_function = {edge.without_line() for edge in by_line}
    observed_pairs = {edge.without_line() for edge in trace.edges}
    if arguments.details:
        for edge in sorted(trace.edges - by_line):
            note = " (found on another line)" if edge.without_line() in by_function else ""
            print(f"missed {describe(folder.parent, edge)}{note}")
        extra = {(edge, reason) for edge, call, reason in ours if trace.edges.isdisjoint(spanned_lines(edge, call))}
        for edge, reason in sorted(extra):
            print(f"extra  {describe(folder.parent, edge)} ({reason})")
    callees = {edge.callee for edge in trace.edges}
    print(f"Functions seen called: {share(len(callees), sum(map(len, trace.functions.values())))}")
    print(f"Recall by function: {share(len(observed_pairs & by_function), len(observed_pairs))}")
    print(f"Recall by line: {share(len(trace.edges & by_line), len(trace.edges))}")
    print_mean_targets(graph.calls)


if __name__ == "__main__":
    main()
