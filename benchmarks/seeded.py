"""Removes null tests and closes from a copy of a project, and counts the faults that `check` then finds.

The places are drawn at random from all that have the right shape, whatever Hornbeam knows about them:

- a test for null of a variable that the line before has assigned from a call, where a member of the variable is used
  within the next lines and no second test follows;
- the only `close` of a variable that is assigned from a constructor or an `open`, or a `with open(...) as name`.

A shape does not show that the test or the close is needed. `--list` prints the places that were drawn, without running
Hornbeam, so that a reader can name the needless ones in `--without`.

A fault is found if its file has a finding of the right rule near it that the unchanged project lacks.
"""

import argparse
import json
import random
import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

ASSIGNMENT = re.compile(r"^\s*(?:[\w<>\[\]?,. ]+ )?(\w+) = [\w.]+\(.*\);?\s*$")
IS_NULL = r"{0} ===? (?:null|undefined)|{0} is None|(?<=\()!{0}(?=\))|(?<=if )not {0}(?=:)"
IS_NOT_NULL = r"{0} !==? (?:null|undefined)|{0} is not None|(?<=if \(){0}(?=\))|(?<=if ){0}(?=:)"
LINES_TO_A_USE = 10
LINES_OF_A_FUNCTION = 40


@dataclass(frozen=True, order=True)
class Fault:
    file: Path
    index: int
    replacement: str
    rule: str


def null_tests(file: Path, lines: list[str]) -> Iterator[Fault]:
    never, always = ("False", "True") if file.suffix == ".py" else ("false", "true")
    for index, line in enumerate(lines[1:], 1):
        assignment = ASSIGNMENT.match(lines[index - 1])
        if not assignment or not line.lstrip().startswith("if"):
            continue
        name = rf"\b{assignment[1]}\b"
        is_null, is_not_null = (pattern.format(name) for pattern in (IS_NULL, IS_NOT_NULL))
        untested = re.sub(is_not_null, always, re.sub(is_null, never, line))
        rest = "\n".join([untested, *lines[index + 1 : index + LINES_OF_A_FUNCTION]])
        is_used = re.search(rf"(?<!\.){name}[.\[]", "\n".join(rest.split("\n")[:LINES_TO_A_USE]))
        if untested != line and is_used and not re.search(f"{is_null}|{is_not_null}", rest):
            yield Fault(file, index, untested, "null-dereference")


def closes(file: Path, lines: list[str]) -> Iterator[Fault]:
    for index, line in enumerate(lines):
        if managed := re.match(r"^(\s*)with (open\(.*\)) as (\w+):$", line):
            yield Fault(file, index, f"{managed[1]}if {managed[3]} := {managed[2]}:", "resource-leak")
        if close := re.match(r"^(\s*)(\w+)\.close\(\);?$", line):
            around = "\n".join(lines[max(index - LINES_OF_A_FUNCTION, 0) : index + LINES_OF_A_FUNCTION])
            opens = rf"\b{close[2]} =\s+[^;=]*\b(new (File\w+|RandomAccessFile|JarFile|ZipFile|\w*Socket)|open)\("
            if re.search(opens, around) and around.count(f"{close[2]}.close()") == 1:
                yield Fault(file, index, close[1] + ("pass" if file.suffix == ".py" else ";"), "resource-leak")


def findings(hornbeam: str, project: Path) -> set[tuple[str, str, int, str]]:
    command = [hornbeam, "check", str(project), "--db", str(project.parent / "db"), "--format", "json"]
    command += ["--select", "null-dereference,resource-leak", "--show", "all"]
    report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    places = [(found, place) for found in report["findings"] for place in [found, *found["trace"]]]
    return {(found["rule"], place["file"], place["line"], found["message"]) for found, place in places}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("hornbeam")
    parser.add_argument("project", type=Path)
    parser.add_argument("--tests", type=int, default=7, help="how many null tests to remove")
    parser.add_argument("--closes", type=int, default=5, help="how many closes to remove")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--list", action="store_true", help="number and show the places, and stop")
    parser.add_argument("--without", type=int, nargs="*", default=[], help="the numbers of places to leave as they are")
    given = parser.parse_args()
    with TemporaryDirectory() as scratch:
        project = Path(shutil.copytree(given.project, Path(scratch) / "project"))
        files = sorted(file for file in project.rglob("*") if file.suffix in (".java", ".js", ".ts", ".py"))
        texts = {file: file.read_text(errors="replace").split("\n") for file in files if file.is_file()}
        faults: list[Fault] = []
        for shape, count in ((null_tests, given.tests), (closes, given.closes)):
            candidates = [fault for file, lines in texts.items() for fault in shape(file, lines)]
            faults += random.Random(given.seed).sample(candidates, min(count, len(candidates)))
        if given.list:
            for number, fault in enumerate(faults):
                print(f"-- {number}: {fault.file.relative_to(project)}:{fault.index + 1}")
                print(*texts[fault.file][max(fault.index - 4, 0) : fault.index + 5], sep="\n")
            return
        faults = [fault for number, fault in enumerate(faults) if number not in given.without]
        before = findings(given.hornbeam, project)
        for fault in faults:
            texts[fault.file][fault.index] = fault.replacement
            fault.file.write_text("\n".join(texts[fault.file]))
        new = findings(given.hornbeam, project) - before
        found = 0
        for fault in faults:
            path = fault.file.relative_to(project).as_posix()
            lines = [line for rule, file, line, _ in new if (rule, file) == (fault.rule, path)]
            is_found = any(abs(line - fault.index) <= LINES_OF_A_FUNCTION for line in lines)
            found += is_found
            before_it = texts[fault.file][fault.index - 1].strip()
            print("found " if is_found else "missed", fault.rule, f"{path}:{fault.index + 1}", before_it)
        print(f"{found} of {len(faults)} found")


if __name__ == "__main__":
    main()
