"""The tables of speed and memory. Each run starts from an empty database, unless it says otherwise."""

import csv
import json
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from analysis import INCOMPLETE
from findings import FOUND
from measure import Cost, interleave, measure, print_table

ACCEPTED = (0, FOUND, INCOMPLETE)
COSTS = ("CPU s", "Wall s", "Peak MB")

# Names that any large body of code in the language calls often, so that the taint analysis has real work.
QUESTIONS = {
    "java": ("readLine getProperty", "write forName"),
    "javascript": ("get parse", "push join"),
    "typescript": ("get parse", "push join"),
    "python": ("get read", "execute write"),
}


@dataclass(frozen=True)
class Code:
    name: str
    folder: Path


@dataclass(frozen=True)
class Survey:
    """What Hornbeam finds in some code. `listing` has the path of each analysed file on a line."""

    lines: int
    listing: Path
    question: list[str]


@dataclass(frozen=True)
class Bench:
    hornbeam: str
    floor: str
    scratch: Path
    runs: int

    def command(self, *arguments: str | Path) -> list[str | Path]:
        return [self.hornbeam, "--db", self.scratch / "db", *arguments]

    def warm(self, *arguments: str | Path) -> Cost:
        return measure(self.command(*arguments), ACCEPTED)

    def cold(self, subcommand: str, code: Code, *flags: str) -> Cost:
        shutil.rmtree(self.scratch / "db", ignore_errors=True)
        return self.warm(subcommand, code.folder, "--no-config", *flags)

    def output(self, *arguments: str | Path) -> str:
        return subprocess.run(self.command(*arguments), capture_output=True, text=True, check=False).stdout

    def rows(self, relation: str) -> list[list[str]]:
        return list(csv.reader(self.output("query", relation, "--format=csv").splitlines()))[1:]

    def survey(self, code: Code) -> Survey:
        self.cold("facts", code)
        totals = json.loads(self.output("facts", code.folder, "--no-config", "--format=json"))
        files = self.rows("source_file")
        listing = self.scratch / "files"
        listing.write_text("".join(f"{code.folder / path}\n" for path, _ in files), encoding="utf-8")
        languages = [language for _, language in files]
        sources, sinks = QUESTIONS[max(QUESTIONS, key=languages.count)]
        question = [f"--source={name}" for name in sources.split()] + [f"--sink={name}" for name in sinks.split()]
        return Survey(totals["lines"], listing, question)

    def parse(self, survey: Survey) -> Cost:
        return measure([self.floor], stdin=survey.listing)

    def call_graph(self, code: Code) -> Cost:
        return self.cold("facts", code).then(self.warm("query", "call_graph", "--format=csv", "--timings"))

    def check(self, code: Code, *flags: str) -> Cost:
        return self.cold("check", code, "--format=json", "--timings", *flags)


def cells(cost: Cost) -> list[str]:
    return [f"{cost.cpu:.2f}", f"{cost.wall:.2f}", f"{cost.megabytes:,.0f}"]


def outcome(cost: Cost) -> list[str]:
    """The tuples that the rules derived, as `--timings` lists them, and whether the run kept to its budgets."""
    tuples = sum(map(int, re.findall(r"^ +(?:\d+\.\d+ +)?(\d+)  \w", cost.messages, re.MULTILINE)))
    is_complete = cost.status != INCOMPLETE and "to stay within its budget" not in cost.messages
    return [f"{tuples / 1e6:.1f}M", "yes" if is_complete else "no"]


def extraction(bench: Bench, bodies: Sequence[Code]) -> None:
    def row(code: Code) -> list[str]:
        survey = bench.survey(code)
        jobs = {
            "floor": partial(bench.parse, survey),
            "one": partial(bench.cold, "facts", code, "--jobs=1"),
            "two": partial(bench.cold, "facts", code, "--jobs=2"),
            "unchanged": partial(bench.warm, "facts", code.folder, "--no-config", "--jobs=2"),
        }
        floor, one, two, unchanged = interleave(bench.runs, jobs).values()
        ratios = [f"{two.cpu / floor.cpu:.2f}", f"{one.wall / two.wall:.2f}", f"{unchanged.wall / two.wall:.1%}"]
        return [code.name, f"{survey.lines:,}", f"{floor.cpu:.2f}", *cells(two), *ratios]

    heads = ["Code", "Lines", "Floor, CPU s", *COSTS, "Times the floor", "Speed-up on two cores", "Unchanged"]
    print_table("Extraction: `facts`", heads, map(row, bodies))


def analyses(bench: Bench, bodies: Sequence[Code]) -> None:
    def rows(code: Code) -> Iterator[list[str]]:
        survey = bench.survey(code)
        jobs = {
            "floor": partial(bench.parse, survey),
            f"`check {' '.join(survey.question)}`": partial(bench.check, code, *survey.question),
            "`facts`, `query call_graph`": partial(bench.call_graph, code),
        }
        costs = interleave(bench.runs, jobs)
        floor = costs.pop("floor")
        statistics = bench.rows("call_statistics")
        calls, resolved, edges = (sum(int(row[column]) for row in statistics) for column in (1, 2, 3))
        targets = [f"{resolved / max(calls, 1):.1%}", f"{edges / max(resolved, 1):.2f}"]
        for (command, cost), last in zip(costs.items(), (["", ""], targets), strict=True):
            ratio = f"{cost.cpu / floor.cpu:.1f}"
            yield [code.name, command, f"{floor.cpu:.2f}", *cells(cost), ratio, *outcome(cost), *last]

    heads = ["Code", "Command", "Floor, CPU s", *COSTS, "Times the floor", "Tuples", "Complete"]
    heads += ["Calls with a target", "Targets per call"]
    print_table("Whole analyses", heads, (row for code in bodies for row in rows(code)))


def small_projects(bench: Bench, projects: Sequence[Code]) -> None:
    def row(code: Code) -> list[str]:
        survey = bench.survey(code)
        files = len(survey.listing.read_text(encoding="utf-8").splitlines())
        cost = interleave(5 * bench.runs, {"check": partial(bench.cold, "check", code)})["check"]
        return [code.name, str(files), f"{survey.lines:,}", f"{1000 * cost.cpu:.0f}", f"{1000 * cost.wall:.0f}"]

    print_table("Small projects: `check`", ["Code", "Files", "Lines", "CPU ms", "Wall ms"], map(row, projects))


def growth(bench: Bench, base: Path, jdk: Path | None) -> None:
    """Compares a tenth of `java.base` with all of it. The whole JDK is run once."""
    part = bench.scratch / "part"
    for package in ("java/io", "java/net", "java/nio/file", "java/text"):
        shutil.copytree(base / package, part / package, dirs_exist_ok=True)
    sizes = [Code("`java.io`, `java.net`, `java.nio.file`, `java.text`", part), Code("`java.base`", base)]
    surveys = {code: bench.survey(code) for code in sizes}
    question = surveys[sizes[0]].question

    def rows() -> Iterator[list[str]]:
        commands: dict[str, Callable[[Code], Cost]] = {
            "`facts`, `query call_graph`": bench.call_graph,
            "`check`": lambda code: bench.check(code, *question),
        }
        for command, run in commands.items():
            costs = list(interleave(bench.runs, {code.name: partial(run, code) for code in sizes}).values())
            measured = [(code.name, surveys[code].lines, cost) for code, cost in zip(sizes, costs, strict=True)]
            if jdk:
                cost = run(Code("", jdk))
                lines = json.loads(bench.output("facts", jdk, "--no-config", "--format=json"))["lines"]
                measured.append(("The whole JDK", lines, cost))
            for name, lines, cost in measured:
                scale = lines / measured[0][1]
                ratios = [cost.cpu / costs[0].cpu / scale, cost.megabytes / costs[0].megabytes / scale]
                yield [name, command, f"{lines:,}", *cells(cost), *outcome(cost), *(f"{it:.2f}" for it in ratios)]

    heads = ["Code", "Command", "Lines", *COSTS, "Tuples", "Complete", "CPU per line, times", "Memory per line, times"]
    print_table("Growth", heads, rows())


def against_semgrep(bench: Bench, code: Code, rules: Sequence[Path]) -> None:
    """Semgrep takes minutes, so it runs once, between two sets of Hornbeam's runs."""
    ours = partial(interleave, bench.runs, {"check": partial(bench.check, code)})
    costs = {"Hornbeam": ours()["check"]}
    if rules and shutil.which("semgrep"):
        flags = ["--metrics=off", "--disable-version-check", "--no-git-ignore", "--quiet", "--json"]
        costs["Semgrep"] = measure(["semgrep", "scan", *flags, *(f"--config={it}" for it in rules), code.folder])
        costs["Hornbeam, afterwards"] = ours()["check"]
    rows = ([tool, *cells(cost), f"{cost.cpu / costs['Hornbeam'].cpu:.1f}"] for tool, cost in costs.items())
    print_table(f"`check` on {code.name}", ["Tool", *COSTS, "Times Hornbeam's CPU"], rows)
    if "Semgrep" not in costs:
        print("Semgrep was not run: it needs `semgrep` on PATH, and --semgrep-rules.\n")
