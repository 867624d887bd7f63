"""Counts the published vulnerabilities that Hornbeam finds in real projects.

The list is a table with tabs and the columns `id`, `language`, `repo`, `vulnerable_commit`, `fix_commit`, `cwe`,
`places` and `cause`. A place is `FILE:FIRST-LAST`, and several are parted by `;`, as are CWEs.

An entry is hit if a finding of the right kind has its sink, a source or a step in one of its places. The kind is that
which the cause names, and otherwise any that goes with the CWEs. A hit is gone if the commit of the fix has no finding
with its fingerprint. Since a fix may only rewrite the line, new findings of a hit's rule in its file are counted too.
Hits that need the group `audit` are counted apart. A hit may still be a coincidence, so read them with `--details`.
Arguments after `--` go to `hornbeam check`.
"""

import argparse
import csv
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from analysis import INCOMPLETE, argument_parser
from findings import FOUND

COLUMNS = ("id", "language", "repo", "vulnerable_commit", "fix_commit", "cwe", "places", "cause")
REGULAR_FILE = b"100"

# Words of a cause, and the CWEs of the checks that fit it.
KINDS_BY_CAUSE = {
    "regex backtracking": {1333},
    "regex injection": {730},
    "prototype pollution": {1321},
    "incomplete escaping": {116},
    "scheme check": {184},
    "secrets in logs": {532},
    "archive": {22},
    "navigate": {918},
}

# A listed CWE, and those of the checks that report the same fault.
KINDS_BY_CWE = {
    78: {78, 88},
    79: {79, 116, 184},
    89: {89, 943},
    94: {94, 917, 1336},
    116: {22, 79, 94, 116},
    327: {327, 328, 330},
    829: {494, 829},
    1336: {94, 1336},
}


@dataclass(frozen=True)
class Place:
    file: str
    first: int
    last: int


@dataclass(frozen=True)
class Entry:
    id: str
    language: str
    repo: str
    vulnerable: str
    fixed: str
    kinds: frozenset[int]
    places: tuple[Place, ...]


@dataclass(frozen=True)
class Finding:
    rule: str
    cwe: int
    fingerprint: str
    message: str
    lines: tuple[tuple[str, int], ...]

    def hits(self, entry: Entry) -> bool:
        return self.cwe in entry.kinds and any(
            file == place.file and place.first <= line <= place.last
            for file, line in self.lines
            for place in entry.places
        )


class Unmeasured(Exception):
    """Why an entry has no result."""


def read_entry(row: dict[str, str]) -> Entry:
    places = []
    for place in row["places"].split(";"):
        file, lines = place.rsplit(":", 1)
        first, last = lines.split("-")
        places.append(Place(file, int(first), int(last)))
    kinds = {kind for words, named in KINDS_BY_CAUSE.items() if words in row["cause"].lower() for kind in named}
    kinds = kinds or {kind for cwe in map(int, row["cwe"].split(";")) for kind in KINDS_BY_CWE.get(cwe, {cwe})}
    commits = row["vulnerable_commit"], row["fix_commit"]
    return Entry(row["id"], row["language"], row["repo"], *commits, frozenset(kinds), tuple(places))


def read_entries(table: Path) -> Iterator[Entry]:
    try:
        lines = table.read_text(encoding="utf-8").splitlines()
    except OSError as error:
        sys.exit(f"cannot read {table}: {error.strerror}")
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
    if missing := [column for column in COLUMNS if column not in (rows.fieldnames or ())]:
        sys.exit(f"{table} lacks the columns {', '.join(missing)}")
    for row in rows:
        try:
            yield read_entry(row)
        except ValueError:
            sys.exit(f"{table}:{rows.line_num}: expected places as FILE:FIRST-LAST and CWEs as numbers")


def unpack(clone: Path, commit: str, tree: Path) -> None:
    """Writes the regular files of `commit`. Unlike `git archive`, it gets past those that a partial clone lacks."""
    git = ["git", "-C", str(clone)]
    listing = subprocess.run([*git, "ls-tree", "-rz", "--end-of-options", commit], capture_output=True, check=False)
    if listing.returncode != 0:
        raise Unmeasured(f"no commit {commit[:10]} in {clone}")
    tree.mkdir(parents=True)
    with subprocess.Popen([*git, "cat-file", "--batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as blobs:
        assert blobs.stdin and blobs.stdout
        for line in filter(None, listing.stdout.split(b"\0")):
            head, name = line.split(b"\t", 1)
            path = tree / name.decode(errors="replace")
            if not head.startswith(REGULAR_FILE) or not path.resolve().is_relative_to(tree.resolve()):
                continue
            blobs.stdin.write(head.split()[2] + b"\n")
            blobs.stdin.flush()
            size = blobs.stdout.readline().split()[-1]
            if size == b"missing":
                print(f"{clone} lacks the file {path.relative_to(tree)}", file=sys.stderr)
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(blobs.stdout.read(int(size) + 1)[:-1])


@dataclass(frozen=True)
class Checker:
    arguments: argparse.Namespace
    extra: Sequence[str]
    scratch: Path

    def check(self, entry: Entry, side: str, selection: Sequence[str]) -> tuple[list[Finding], bool]:
        """The findings on one side of the fix, and whether the run was complete."""
        tree = (self.arguments.trees or self.scratch) / entry.id / side
        if not tree.is_dir():
            unpack(self.arguments.folder / entry.repo, entry.fixed if side == "fixed" else entry.vulnerable, tree)
        command = [self.arguments.hornbeam, "check", tree, "--db", self.scratch / f"db-{side}", "--no-config"]
        command += ["--format", "json", *selection, *self.extra]
        try:
            result = subprocess.run(command, capture_output=True, timeout=self.arguments.timeout, check=False)
        except subprocess.TimeoutExpired:
            raise Unmeasured("timed out") from None
        except OSError as error:
            sys.exit(f"cannot run {command[0]}: {error}")
        if result.returncode not in (0, FOUND, INCOMPLETE) or not result.stdout:
            raise Unmeasured(f"exit code {result.returncode}: {result.stderr.decode(errors='replace').strip()[-300:]}")
        report = json.loads(result.stdout)
        findings = []
        for found in report["findings"]:
            lines = tuple((part["file"], part["line"]) for part in [found, *found["sources"], *found["trace"]])
            findings.append(Finding(found["rule"], found["cwe"], found["fingerprint"], found["message"], lines))
        return findings, report["complete"]

    def judge(self, entry: Entry) -> tuple[str, str, list[Finding]]:
        """The verdict, a remark, and the hits."""
        selections: dict[str, list[str]] = {"hit": [], "audit": ["--select", "audit"]}
        if self.arguments.no_audit:
            del selections["audit"]
        remarks = []
        for verdict, selection in selections.items():
            findings, is_complete = self.check(entry, "vulnerable", selection)
            if verdict == "hit":
                remarks += [f"{len(findings)} findings", *([] if is_complete else ["incomplete"])]
            if hits := [finding for finding in findings if finding.hits(entry)]:
                if not self.arguments.no_fix:
                    remarks.append(self.fate(entry, selection, findings, hits))
                return verdict, ", ".join(remarks), hits
        return "missed", ", ".join(remarks), []

    def fate(self, entry: Entry, selection: Sequence[str], before: Sequence[Finding], hits: Sequence[Finding]) -> str:
        try:
            findings, is_complete = self.check(entry, "fixed", selection)
        except Unmeasured as error:
            return f"the fix: {error}"
        left = {finding.fingerprint for finding in findings}
        gone = sum(hit.fingerprint not in left for hit in hits)
        old = {finding.fingerprint for finding in before}
        places = {(hit.rule, hit.lines[0][0]) for hit in hits}
        new = sum(found.fingerprint not in old and (found.rule, found.lines[0][0]) in places for found in findings)
        remark = f"{gone} of {len(hits)} gone and {new} new at the fix"
        return remark if is_complete else f"{remark}, whose run is incomplete"


def main() -> None:
    own, extra = sys.argv[1:], []
    if "--" in own:
        own, extra = own[: own.index("--")], own[own.index("--") + 1 :]
    parser = argument_parser(__doc__, "the folder of clones, each under OWNER/NAME")
    parser.add_argument("list", type=Path, help="the table of vulnerabilities")
    parser.add_argument("--only", action="append", metavar="ID_OR_LANGUAGE", help="measure these entries; repeatable")
    parser.add_argument("--timeout", type=float, default=600, metavar="SECONDS", help="for each run (default: 600)")
    parser.add_argument("--trees", type=Path, metavar="DIR", help="keep and reuse the code, as DIR/ID/vulnerable")
    parser.add_argument("--no-audit", action="store_true", help="do not try the group `audit` on what is missed")
    parser.add_argument("--no-fix", action="store_true", help="do not check the commits of the fixes")
    arguments = parser.parse_args(own)
    entries = list(read_entries(arguments.list))
    for name in arguments.only or ():
        if not any(name in (entry.id, entry.language) for entry in entries):
            sys.exit(f"{arguments.list} has no entry or language {name}")
    counts: dict[str, Counter[str]] = {}
    for entry in entries:
        if arguments.only and not {entry.id, entry.language} & set(arguments.only):
            continue
        with tempfile.TemporaryDirectory() as scratch:
            try:
                verdict, remark, hits = Checker(arguments, extra, Path(scratch)).judge(entry)
            except Unmeasured as error:
                verdict, remark, hits = "unmeasured", str(error), []
        print(f"{verdict:<11}{entry.id:<21}{entry.repo}: {remark}", flush=True)
        for hit in hits if arguments.details else ():
            print(f"{'':<11}{hit.rule} at {hit.lines[0][0]}:{hit.lines[0][1]}: {hit.message}")
        for language in (entry.language, "all"):
            counts.setdefault(language, Counter())[verdict] += 1
    print(f"\n{'Language':<12}{'Entries':>8}{'Hit':>6}{'Audit':>7}{'Missed':>8}{'Unmeasured':>12}")
    for language in sorted(counts, key=lambda name: (name == "all", name)):
        count = counts[language]
        figures = f"{count['hit']:>6}{count['audit']:>7}{count['missed']:>8}{count['unmeasured']:>12}"
        print(f"{language:<12}{count.total():>8}{figures}")


if __name__ == "__main__":
    main()
