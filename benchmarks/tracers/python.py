"""Runs a workload and writes the calls between one package's functions: python.py PACKAGE WORKLOAD OUTPUT.

It needs Python 3.11 or later. The profiler reports each resumption of a generator or coroutine, but not the call that
made it, so calls of those functions are not observed. The calls that they make are.
"""

import ast
import gc
import inspect
import json
import runpy
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from types import CodeType, FrameType

RESUMABLE = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
Point = tuple[int, int]


class Source:
    """One file of the package, which turns Python's byte offsets into columns that count characters from 1."""

    def __init__(self, path: Path, root: Path) -> None:
        self.name = path.relative_to(root).as_posix()
        self.text = path.read_bytes()
        self.lines = self.text.splitlines()

    def point(self, line: int | None, offset: int | None) -> Point:
        line = line or 1
        return line, len(self.lines[line - 1][: offset or 0].decode()) + 1

    def functions(self) -> Iterator[tuple[tuple[int, str], tuple[str, Point, Point, Point]]]:
        """Yields each function's first line and name, as its code object gives them, and its place."""
        for node in ast.walk(ast.parse(self.text)):
            if isinstance(node, ast.Lambda):
                key = node.lineno, "<lambda>"
                code_start = self.point(node.body.lineno, node.body.col_offset)
            elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                key = min(part.lineno for part in (node, *node.decorator_list)), node.name
                first = node.body[0]
                # A statement's own position leaves out its decorators.
                line = min(part.lineno for part in (first, *getattr(first, "decorator_list", ())))
                code_start = self.point(line, first.col_offset)
            else:
                continue
            start, end = self.point(node.lineno, node.col_offset), self.point(node.end_lineno, node.end_col_offset)
            yield key, (self.name, start, code_start, end)


def observe(workload: str, files: set[str]) -> list[tuple[CodeType, int, CodeType]]:
    """Returns each caller, with the offset of its current instruction, and callee."""
    # Code objects from different files can compare equal, so they are told apart by identity.
    calls: dict[tuple[int, int, int], tuple[CodeType, int, CodeType]] = {}

    def profile(frame: FrameType, event: str, _argument: object) -> None:
        caller, callee = frame.f_back, frame.f_code
        if event == "call" and caller and callee.co_filename in files and caller.f_code.co_filename in files:
            calls[id(caller.f_code), caller.f_lasti, id(callee)] = caller.f_code, caller.f_lasti, callee

    # The collector would run finalisers below frames that did not call them.
    gc.disable()
    sys.setprofile(profile)
    try:
        runpy.run_path(workload, run_name="__main__")
    finally:
        sys.setprofile(None)
    return list(calls.values())


def main() -> None:
    package, workload, output = sys.argv[1:]
    root = Path(package).parent
    sources = {str(path): Source(path, root) for path in sorted(Path(package).rglob("*.py"))}
    functions: list[tuple[str, Point, Point, Point]] = []
    indexes: dict[tuple[str, int, str], list[int]] = {}
    for file, source in sources.items():
        for key, place in source.functions():
            indexes.setdefault((file, *key), []).append(len(functions))
            functions.append(place)

    def index_of(code: CodeType) -> int | None:
        """Lambdas can share a line: the one meant is the innermost that contains all of the code's instructions."""
        candidates = indexes.get((code.co_filename, code.co_firstlineno, code.co_name), [])
        if len(candidates) > 1:
            source = sources[code.co_filename]
            points = [source.point(line, start) for line, _, start, end in code.co_positions() if end]
            candidates = [
                index
                for index in candidates
                if all(functions[index][1] <= point < functions[index][3] for point in points)
            ]
        return max(candidates, key=lambda index: functions[index][1], default=None)

    sys.path.insert(0, str(root))
    calls = set()
    for caller, offset, callee in observe(workload, set(sources)):
        index = index_of(callee)
        if index is not None and not callee.co_flags & RESUMABLE:
            source = sources[caller.co_filename]
            line, _, column, _ = next(islice(caller.co_positions(), offset // 2, None))
            calls.add((source.name, *source.point(line, column), index))
    Path(output).write_text(json.dumps({"functions": functions, "calls": sorted(calls)}), encoding="utf-8")


if __name__ == "__main__":
    main()
