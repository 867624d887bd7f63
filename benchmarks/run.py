"""Runs the speed and accuracy suites, and prints the tables of docs/benchmarks.md.

A table is printed if the folders that it needs are given. `--only` narrows that down, and `engines` needs no folder.
Build the programs first, with `cargo build --release --bins --examples`.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import engines
import speed
from measure import print_table
from speed import Bench, Code

HERE = Path(__file__).resolve().parent
RELEASE = HERE.parent / "target" / "release"
TABLES = ("extraction", "analyses", "semgrep", "small", "growth", "engines", "accuracy")

# Each harness, what it is given, and the start of the lines that hold its score.
SUITES = {
    "owasp": ("the root of BenchmarkJava", "Mean J"),
    "securibench": ("the root of Securibench Micro", ""),
    "jelly": ("Jelly's tests/micro", ""),
    "pycg": ("PyCG's micro-benchmark", ""),
    "souffle": ("Soufflé's tests/evaluation", ""),
}


def existing(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return Path(text).resolve()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("code", nargs="*", type=existing, help="bodies of real code, for `extraction` and `analyses`")
    add("--only", action="append", choices=TABLES, help="print this table (repeatable)")
    add("--runs", type=int, default=3, metavar="N", help="take the median of this many runs (default: 3)")
    add("--hornbeam", default=str(RELEASE / "hornbeam"), metavar="PATH", help="the binary to measure")
    add("--floor", default=str(RELEASE / "examples" / "parse_floor"), metavar="PATH", help="the parse floor's binary")
    add("--small", action="append", type=existing, default=[], metavar="DIR", help="about ten files (repeatable)")
    add("--java-base", type=existing, metavar="DIR", help="the source of the JDK's java.base, for `growth`")
    add("--jdk", type=existing, metavar="DIR", help="the whole JDK's source, which `growth` then runs once")
    add("--semgrep-rules", action="append", type=existing, default=[], metavar="PATH", help="Semgrep's (repeatable)")
    add("--andersen-facts", type=existing, metavar="DIR", help="inputs of andersen.dl, in place of generated ones")
    for suite, (folder, _) in SUITES.items():
        add(f"--{suite}", type=existing, metavar="DIR", help=folder)
    traced = "a package, and a program that uses it (repeatable)"
    add("--traced", action="append", nargs=2, type=existing, default=[], metavar=("DIR", "WORKLOAD"), help=traced)
    arguments = parser.parse_args()
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    return arguments


def accuracy(hornbeam: str, suites: list[tuple[str, list[Path], str]]) -> None:
    def rows() -> Iterator[list[str]]:
        for harness, folders, scores in suites:
            command = [sys.executable, str(HERE / f"{harness}.py"), "--hornbeam", hornbeam, *map(str, folders)]
            result = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
            lines = [line.strip() for line in result.stdout.splitlines() if line.startswith(scores) and line.strip()]
            lines += [f"the harness exited with {result.returncode}"] if result.returncode else []
            yield [f"`{harness}.py` on `{folders[0].name}`", "; ".join(lines)]

    print_table("Accuracy", ["Suite", "Score"], rows())


def named(folder: Path) -> Code:
    is_generic = folder.name in ("lib", "src")
    return Code(f"`{folder.parent.name}/{folder.name}`" if is_generic else f"`{folder.name}`", folder)


def main() -> None:
    given = parse_arguments()
    # The figures are for two cores, whatever the machine has. Every command inherits this.
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    bodies = [named(folder) for folder in given.code]
    suites = [(name, [getattr(given, name)], scores) for name, (_, scores) in SUITES.items() if getattr(given, name)]
    suites += [("traced", folders, "") for folders in given.traced]
    with TemporaryDirectory() as scratch:
        bench = Bench(given.hornbeam, given.floor, Path(scratch), given.runs)
        tables: dict[str, tuple[object, Callable[[], None]]] = {
            "extraction": (bodies, lambda: speed.extraction(bench, bodies)),
            "analyses": (bodies, lambda: speed.analyses(bench, bodies)),
            "semgrep": (given.owasp, lambda: speed.against_semgrep(bench, named(given.owasp), given.semgrep_rules)),
            "small": (given.small, lambda: speed.small_projects(bench, [named(it) for it in given.small])),
            "growth": (given.java_base, lambda: speed.growth(bench, given.java_base, given.jdk)),
            "engines": (True, lambda: engines.against_souffle(bench, given.andersen_facts)),
            "accuracy": (suites, lambda: accuracy(given.hornbeam, suites)),
        }
        if lacking := [name for name in given.only or () if not tables[name][0]]:
            sys.exit(f"no folder was given for {', '.join(lacking)}; see --help")
        for name, (folders, run) in tables.items():
            if folders and name in (given.only or TABLES):
                run()


if __name__ == "__main__":
    main()
