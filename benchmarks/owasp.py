"""Scores Hornbeam's findings against the labels of the OWASP Benchmark for Java.

A case is one file, and is labelled with a CWE and with whether it is vulnerable. It is flagged if a finding of exactly
that CWE lies in its file. A category's J is its true-positive rate minus its false-positive rate, in points, and the
score is the mean J over the categories. The whole folder is analysed as one project, with the default settings.
"""

import csv
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from analysis import argument_parser, share
from findings import check

LABELS = "expectedresults-*.csv"


@dataclass(frozen=True)
class Case:
    name: str
    category: str
    vulnerable: bool
    cwe: int


def read_cases(folder: Path) -> list[Case]:
    labels = max(folder.glob(LABELS), default=None)
    if labels is None:
        sys.exit(f"{folder} holds no {LABELS}")
    with labels.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.reader(file) if row and not row[0].startswith("#")]
    if not rows:
        sys.exit(f"{labels} holds no cases")
    return [Case(row[0], row[1], row[2] == "true", int(row[3])) for row in rows]


def rate(outcomes: list[bool]) -> float:
    return 100 * sum(outcomes) / len(outcomes) if outcomes else 0


def main() -> None:
    arguments = argument_parser(__doc__, "the root of OWASP-Benchmark/BenchmarkJava").parse_args()
    cases = read_cases(arguments.folder)
    found = {(Path(finding.file).stem, finding.cwe) for finding in check(arguments.hornbeam, arguments.folder)}
    flagged = {case for case in cases if (case.name, case.cwe) in found}
    if arguments.details:
        for case in cases:
            if case.vulnerable != (case in flagged):
                print(f"{'missed' if case.vulnerable else 'extra '} {case.category} {case.name}")
    scores = []
    print(f"{'Category':<14}{'Vulnerable, flagged':<22}{'Safe, flagged':<22}{'J':>6}")
    for category in sorted({case.category for case in cases}):
        vulnerable = [case in flagged for case in cases if case.category == category and case.vulnerable]
        safe = [case in flagged for case in cases if case.category == category and not case.vulnerable]
        scores.append(rate(vulnerable) - rate(safe))
        shares = f"{share(sum(vulnerable), len(vulnerable)):<22}{share(sum(safe), len(safe)):<22}"
        print(f"{category:<14}{shares}{scores[-1]:>6.1f}")
    print(f"Mean J: {mean(scores):.1f}")


if __name__ == "__main__":
    main()
