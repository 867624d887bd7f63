#!/usr/bin/env python3
"""Times `hornbeam watch` from an edit of one function to the printed result, and follows its memory.

    benchmarks/watch.py HORNBEAM PROJECT [--edits N] [--seed N]

The project is copied first. Each edit repeats or deletes one statement, and is saved by rename. At the end the findings
that the updates add up to must be those of a fresh `check`. Each edit waits until `watch` is idle, which it is
once its dataflows are loaded. That and its memory are read from /proc, so this needs Linux.
"""

import argparse
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

EXTENSIONS = {".java", ".js", ".ts", ".py"}
SECONDS_TO_REST = 1
SECONDS_IDLE = 0.15

# An indented call or assignment that is complete on its line.
STATEMENT = re.compile(r"\s{2,}[\w.]+(\(.*\)| = .*[\w)\"]);?\s*")


def edit(files: list[Path], chance: random.Random) -> tuple[bytes, Path]:
    """Writes a draft with one statement repeated or deleted. Returns it and the file that it is to replace."""
    for path in chance.sample(files, len(files)):
        lines = path.read_bytes().decode("latin-1").splitlines(keepends=True)
        statements = [n for n, line in enumerate(lines) if STATEMENT.fullmatch(line)]
        statements = [n for n in statements if lines[n].count("(") == lines[n].count(")")]
        if statements:
            line = chance.choice(statements)
            lines[line] *= chance.choice([0, 2])
            return "".join(lines).encode("latin-1"), path
    sys.exit("no file has a statement to edit")


def resident_megabytes(process: subprocess.Popen[bytes]) -> int:
    return int(re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]) // 1024


def cpu_seconds(process: subprocess.Popen[Any]) -> float:
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def wait_until_idle(process: subprocess.Popen[Any]) -> float:
    """Gives the CPU time that it has then used."""
    used = -1.0
    while used != (used := cpu_seconds(process)):
        time.sleep(SECONDS_IDLE)
    return used


def timed_check(hornbeam: str, root: Path, database: Path) -> tuple[list[dict[str, Any]], float]:
    started = time.monotonic()
    command: list[str | Path] = [hornbeam, "check", root, "--db", database, "--format", "json"]
    report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    return report["findings"], time.monotonic() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("hornbeam")
    parser.add_argument("project", type=Path)
    parser.add_argument("--edits", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--timings", action="store_true", help="show the phases of each update")
    arguments = parser.parse_args()
    chance = random.Random(arguments.seed)

    with tempfile.TemporaryDirectory() as scratch:
        root, database, draft = Path(scratch, "project"), Path(scratch, "db"), Path(scratch, "draft")
        shutil.copytree(arguments.project, root, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        subprocess.run(["chmod", "-R", "u+w", root], check=True)
        facts = [arguments.hornbeam, "facts", root, "--db", database, "--format", "json"]
        extracted = json.loads(subprocess.run(facts, capture_output=True, check=False).stdout)
        skipped = tuple(skip["file"] for skip in extracted["skipped"])
        files = sorted(path for path in root.rglob("*") if path.suffix in EXTENSIONS and path.is_file())
        files = [path for path in files if not path.relative_to(root).as_posix().startswith(skipped)]

        command = [arguments.hornbeam, "watch", root, "--db", database, "--format", "json"]
        command += ["--timings"] * arguments.timings
        watch = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=None if arguments.timings else subprocess.DEVNULL
        )
        assert watch.stdout is not None
        try:
            fingerprints: set[str] = set()
            times, memory, work, loads = [], [], [], []
            used = 0.0
            for number in range(arguments.edits + 1):
                if number > 0:
                    text, path = edit(files, chance)
                    draft.write_bytes(text)
                    draft.rename(path)
                started = time.monotonic()
                line = watch.stdout.readline()
                times.append((time.monotonic() - started) * 1000)
                answered = cpu_seconds(watch)
                work.append((answered - used) * 1000)
                used = wait_until_idle(watch)
                loads.append(used - answered)
                update = json.loads(line)
                fingerprints -= {finding["fingerprint"] for finding in update["fixed"]}
                fingerprints |= {finding["fingerprint"] for finding in update["introduced"]}
                if number in (1, arguments.edits):
                    time.sleep(SECONDS_TO_REST)
                    memory.append(resident_megabytes(watch))
            served, served_seconds = timed_check(arguments.hornbeam, root, database)
        finally:
            watch.terminate()
            watch.wait()
        fresh, fresh_seconds = timed_check(arguments.hornbeam, root, Path(scratch, "fresh"))

    edits = times[1:]
    print(f"{extracted['lines']} lines, {len(fresh)} findings; first run {times[0]:.0f} ms")
    median, p90 = statistics.median(edits), statistics.quantiles(edits, n=10)[-1]
    print(f"{len(edits)} edits: median {median:.0f} ms, p90 {p90:.0f} ms")
    print(f"CPU: first run {work[0]:.0f} ms, median edit {statistics.median(work[1:]):.0f} ms")
    print(f"CPU while nobody waits: {loads[0]:.1f} s at first, {sum(loads[1:]):.1f} s between the edits")
    first, last = memory[0], memory[-1]
    print(f"memory: {first} MB after the first edit, {last} MB after the last ({last / first:.2f} times)")
    print(f"check: {served_seconds:.2f} s answered by watch, {fresh_seconds:.2f} s cold")
    if served != fresh or fingerprints != {finding["fingerprint"] for finding in fresh}:
        sys.exit("the findings differ from those of a fresh run")


if __name__ == "__main__":
    main()
