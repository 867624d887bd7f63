"""Counts the functions and calls that Python's own parser finds in a folder, and prints the totals as JSON."""

import argparse
import ast
import json
import warnings
from pathlib import Path

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


def count(tree: ast.AST) -> tuple[int, int]:
    """Gives the number of functions, and of calls with distinct spans."""
    nodes = list(ast.walk(tree))
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    spans = {(call.lineno, call.col_offset, call.end_lineno, call.end_col_offset) for call in calls}
    return sum(isinstance(node, FUNCTIONS) for node in nodes), len(spans)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder: Path = parser.parse_args().folder
    if not folder.is_dir():
        parser.error(f"{folder} is not a folder")
    # The parser warns of unknown escapes in the code that it reads.
    warnings.simplefilter("ignore")
    totals = {"files": 0, "functions": 0, "calls": 0}
    rejected: list[str] = []
    for path in sorted(path for path in folder.rglob("*.py") if path.is_file()):
        try:
            functions, calls = count(ast.parse(path.read_bytes()))
        except (SyntaxError, ValueError, RecursionError):
            rejected.append(path.relative_to(folder).as_posix())
            continue
        totals["files"] += 1
        totals["functions"] += functions
        totals["calls"] += calls
    print(json.dumps({**totals, "rejected": rejected}))


if __name__ == "__main__":
    main()
