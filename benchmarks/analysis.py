"""Runs Hornbeam on a folder and reads back its call graph, for the accuracy harnesses."""

import argparse
import csv
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

RELATIONS = (
    "calls",
    "calls_outside",
    "call_site",
    "position",
    "name_position",
    "function",
    "implicit_call",
    "nested_in",
    "modifier",
)
INCOMPLETE = 3


@dataclass(frozen=True, order=True)
class Span:
    """A stretch of a file. Lines and columns count from 1, and the end is exclusive."""

    file: str
    start: tuple[int, int]
    end: tuple[int, int]

    def __str__(self) -> str:
        return f"{self.file}:{self.start[0]}:{self.start[1]}"


@dataclass(frozen=True)
class Function:
    """A row of `function`. `outer` is the place of the class or function that it is written in."""

    name: str
    qualified_name: str
    kind: str
    span: Span
    name_line: int
    outer: Span | None
    synthetic: bool


@dataclass(frozen=True)
class Call:
    """A row of `call_site`, with the project's functions that it may run, each with a reason, and the outside ones."""

    caller: Function
    span: Span
    line: int
    implicit: bool
    targets: dict[Function, str]
    outside: set[str]


@dataclass(frozen=True)
class CallGraph:
    functions: list[Function]
    calls: list[Call]


def argument_parser(description: str | None, folder: str) -> argparse.ArgumentParser:
    """Returns a parser of the arguments that all harnesses share. `folder` describes the positional one."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help=folder)
    parser.add_argument("--hornbeam", default="hornbeam", metavar="PATH", help="the binary to measure")
    parser.add_argument("--details", action="store_true", help="list each difference from the truth")
    return parser


def run(command: Sequence[str | Path], accepted: Sequence[int] = (0,)) -> None:
    """Runs a command, and ends the harness with its messages if it fails."""
    try:
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    except OSError as error:
        sys.exit(f"cannot run {command[0]}: {error}")
    if result.returncode not in accepted:
        sys.exit(f"{' '.join(map(str, command))} exited with {result.returncode}:\n{result.stderr}")
    if result.returncode != 0:
        print(result.stderr, end="", file=sys.stderr)


def analyse(hornbeam: str, project: Path, include: Sequence[str] = ()) -> CallGraph:
    """Analyses `project` in a fresh database. An incomplete run is reported, and scored on what it found."""
    with tempfile.TemporaryDirectory() as scratch:
        command = [hornbeam, "--db", f"{scratch}/db"]
        run([*command, "facts", project, *(f"--include={glob}" for glob in include)], (0, INCOMPLETE))
        run([*command, "export", "--out", f"{scratch}/out", *RELATIONS], (0, INCOMPLETE))
        return read_call_graph(Path(scratch, "out"))


def read_call_graph(folder: Path) -> CallGraph:
    def rows(relation: str) -> list[list[str]]:
        with (folder / f"{relation}.csv").open(newline="", encoding="utf-8") as file:
            return list(csv.reader(file))[1:]

    spans = {
        entity: Span(file, (int(line), int(column)), (int(end_line), int(end_column)))
        for entity, file, line, column, end_line, end_column in rows("position")
    }
    name_lines = {entity: int(line) for entity, _, line in rows("name_position")}
    outers = {inner: spans[outer] for inner, outer in rows("nested_in")}
    synthetic = {entity for entity, modifier in rows("modifier") if modifier == "synthetic"}
    implicit = {call for (call,) in rows("implicit_call")}
    functions = {
        function: Function(
            name,
            qualified_name,
            kind,
            spans[function],
            name_lines[function],
            outers.get(function),
            function in synthetic,
        )
        for function, name, qualified_name, kind, _ in rows("function")
    }
    calls = {
        call: Call(functions[caller], spans[call], int(line), call in implicit, {}, set())
        for call, caller, _, line in rows("call_site")
    }
    for call, target, reason in rows("calls"):
        calls[call].targets[functions[target]] = reason
    for call, api, _ in rows("calls_outside"):
        calls[call].outside.add(api)
    return CallGraph(list(functions.values()), list(calls.values()))


def share(part: int, whole: int) -> str:
    return f"{part}/{whole} ({100 * part / whole:.1f}%)" if whole else "0/0"


def print_mean_targets(calls: Iterable[Call]) -> None:
    """Prints the mean number of targets per resolved call, with outside targets and without.

    Outside calls mostly have one target and so pull the first figure down. Both count callbacks and accessors as
    targets, and leave out module loads and the calls that `implicit_call` lists.
    """
    counts = [
        (sum(target.kind != "module" for target in call.targets), len(call.outside))
        for call in calls
        if not call.implicit
    ]
    for label, sizes in (
        ("Targets per resolved call", [inside + outside for inside, outside in counts if inside + outside]),
        ("  without outside targets", [inside for inside, _ in counts if inside]),
    ):
        mean = f"{sum(sizes) / len(sizes):.2f}" if sizes else "none"
        print(f"{label}: {mean} ({sum(sizes)} targets of {len(sizes)} calls)")


def source_line(path: Path, line: int) -> str:
    lines = source_lines(path)
    return lines[line - 1].strip()[:120] if 0 < line <= len(lines) else ""


@cache
def source_lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8", errors="replace").split("\n")
