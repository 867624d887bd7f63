"""Scores Hornbeam's findings against the labelled lines of Securibench Micro.

A line is labelled by a comment, `/* BAD */` or `/* OK */`, and is flagged if a finding of any rule lies on it. Labels
are taken as they are written, the wrong ones too. Findings on other lines are counted apart. The whole folder is
analysed as one project, with the default settings.
"""

import re
import sys
from pathlib import Path

from analysis import argument_parser, share, source_line, source_lines
from findings import check

Place = tuple[str, int]


def labelled_lines(folder: Path, label: str) -> set[Place]:
    comment = re.compile(rf"/\*\s*{label}\s*\*/")
    return {
        (path.relative_to(folder).as_posix(), number)
        for path in folder.rglob("*.java")
        for number, text in enumerate(source_lines(path), 1)
        if comment.search(text)
    }


def main() -> None:
    arguments = argument_parser(__doc__, "the root of Securibench Micro").parse_args()
    bad, ok = labelled_lines(arguments.folder, "BAD"), labelled_lines(arguments.folder, "OK")
    if not bad:
        sys.exit(f"{arguments.folder} holds no line that is labelled BAD")
    flagged = {(finding.file, finding.line) for finding in check(arguments.hornbeam, arguments.folder)}
    unlabelled = flagged - bad - ok
    if arguments.details:
        for verdict, places in (("missed", bad - flagged), ("extra", ok & flagged), ("unlabelled", unlabelled)):
            for file, line in sorted(places):
                print(f"{verdict:<10} {file}:{line} `{source_line(arguments.folder / file, line)}`")
    print(f"Bad lines flagged: {share(len(bad & flagged), len(bad))}")
    print(f"OK lines flagged: {share(len(ok & flagged), len(ok))}")
    print(f"Unlabelled lines flagged: {len(unlabelled)}")


if __name__ == "__main__":
    main()
