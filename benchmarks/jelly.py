"""Scores Hornbeam's call edges against the call graphs recorded by running Jelly's micro tests.

A test is a JSON file in the folder with both `files` and `call2fun`. At Jelly's commit b799ed4f these hold 519 edges.
One more recording, of one edge, has no `files`; Jelly's comparison cannot read it, and it is listed as left out.

Each test is analysed alone, in a copy of the files that its run loaded and of the `package.json` files above them.

Edges are matched as Jelly's own comparison matches them: two calls, or two functions, are the same if they are in one
file and share their start or their end, since the recorder gets one of the two wrong in places. A recorded edge is
found if some such call has some such target, for whatever reason. Two of Jelly's conventions for places are
followed: a constructor lies where its class does, and parentheses around a whole call are not significant.

The recordings hold no module loads, and next to no accessor calls or callbacks from built-in functions. So an extra
edge need not be wrong, and no precision is given.
"""

import json
import shutil
import sys
import tempfile
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from analysis import (
    Call,
    CallGraph,
    Function,
    Span,
    analyse,
    argument_parser,
    print_mean_targets,
    share,
    source_line,
    source_lines,
)

Edge = tuple[Span, Span]


@dataclass(frozen=True)
class Recording:
    name: str
    files: list[str]
    edges: list[Edge]


def read_span(place: str, files: list[str]) -> Span:
    file, line, column, end_line, end_column = map(int, place.split(":"))
    return Span(files[file], (line, column), (end_line, end_column))


def without_parentheses(folder: Path, span: Span) -> Span:
    characters = [
        ((line, column), character)
        for line, text in enumerate(source_lines(folder / span.file), 1)
        for column, character in enumerate(text, 1)
        if span.start <= (line, column) < span.end and not character.isspace()
    ]
    while is_parenthesised([character for _, character in characters]):
        characters = characters[1:-1]
        end_line, last_column = characters[-1][0]
        span = Span(span.file, characters[0][0], (end_line, last_column + 1))
    return span


def is_parenthesised(text: list[str]) -> bool:
    depths = list(accumulate((character == "(") - (character == ")") for character in text))
    return len(depths) > 2 and depths[-1] == 0 and all(depth > 0 for depth in depths[:-1])


def recorded_place(function: Function) -> Span:
    return function.outer if function.kind == "constructor" and function.outer else function.span


def read_recordings(folder: Path) -> list[Recording]:
    recordings = []
    for path in sorted(folder.glob("*.json")):
        text = path.read_text(encoding="utf-8")
        if '"call2fun"' not in text:
            continue
        graph = json.loads(text)
        if "files" not in graph:
            print(f"Left out {path.name}: it does not list its files")
            continue
        files = graph["files"]
        edges = [
            (
                without_parentheses(folder, read_span(graph["calls"][call], files)),
                read_span(graph["functions"][function], files),
            )
            for call, function in graph["call2fun"]
        ]
        recordings.append(Recording(path.stem, files, edges))
    return recordings


def analyse_test(hornbeam: str, folder: Path, files: list[str]) -> CallGraph:
    manifests = {parent / "package.json" for file in files for parent in Path(file).parents}
    with tempfile.TemporaryDirectory() as project:
        for file in [*map(Path, files), *(path for path in manifests if (folder / path).exists())]:
            (project / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(folder / file, project / file)
        return analyse(hornbeam, Path(project), include=["node_modules", "node_modules/**"])


def same_edge(first: Edge, second: Edge) -> bool:
    return all(
        one.file == other.file and (one.start == other.start or one.end == other.end)
        for one, other in zip(first, second, strict=True)
    )


def describe(folder: Path, edge: Edge) -> str:
    return "  ->  ".join(f"{span} `{source_line(folder / span.file, span.start[0])}`" for span in edge)


def main() -> None:
    arguments = argument_parser(__doc__, "Jelly's tests/micro").parse_args()
    folder: Path = arguments.folder
    recordings = read_recordings(folder)
    if not recordings:
        sys.exit(f"{folder} holds no recorded call graph")
    calls: list[Call] = []
    recorded = found = 0
    for recording in recordings:
        graph = analyse_test(arguments.hornbeam, folder, recording.files)
        ours = {
            (call.span, recorded_place(target)): reason
            for call in graph.calls
            for target, reason in call.targets.items()
        }
        missed = [edge for edge in recording.edges if not any(same_edge(edge, other) for other in ours)]
        calls += graph.calls
        recorded += len(recording.edges)
        found += len(recording.edges) - len(missed)
        if arguments.details:
            for edge in sorted(missed):
                print(f"missed {describe(folder, edge)}")
            for edge, reason in sorted(ours.items()):
                if not any(same_edge(edge, other) for other in recording.edges):
                    print(f"extra  {describe(folder, edge)} ({reason})")
    print(f"Tests: {len(recordings)}")
    print(f"Recall: {share(found, recorded)}")
    print_mean_targets(calls)


if __name__ == "__main__":
    main()
