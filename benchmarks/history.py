#!/usr/bin/env python3
"""Walks the last commits of a repository under `hornbeam watch`, and compares each with a fresh compiled run.

    benchmarks/history.py HORNBEAM REPOSITORY [--commits N] [--revision REVISION]

The commits are checked out in a temporary folder. Every finding and every public relation must be equal.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from watch import wait_until_idle

ANSWERED = "answered by `watch`"


def answers(hornbeam: str, root: Path, database: Path, rules: Path) -> tuple[dict[str, bytes], bool]:
    """The findings and the rows of each relation, and whether `watch` gave them."""
    with tempfile.TemporaryDirectory() as out:
        commands: list[list[str | Path]] = [
            ["check", root, "--format=json"],
            ["query", rules, "--format=csv", "--out", out],
        ]
        check, query = (
            subprocess.run([hornbeam, "--db", database, "--timings", *command], capture_output=True, check=False)
            for command in commands
        )
        if query.returncode not in (0, 3):
            sys.exit(query.stderr.decode())
        found = {path.stem: path.read_bytes() for path in Path(out).iterdir()}
    return found | {"findings": check.stdout}, all(ANSWERED in run.stderr.decode() for run in (check, query))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("hornbeam")
    parser.add_argument("repository", type=Path)
    parser.add_argument("--commits", type=int, default=50)
    parser.add_argument("--revision", default="HEAD")
    given = parser.parse_args()
    listing = ["git", "-C", given.repository, "rev-list", "--first-parent", f"-{given.commits}", given.revision]
    commits = subprocess.check_output(listing, text=True).split()[::-1]
    schema = re.findall(r"^\.decl (\w+)", subprocess.check_output([given.hornbeam, "schema"], text=True), re.MULTILINE)

    with tempfile.TemporaryDirectory() as scratch:
        root, database, rules = Path(scratch, "project"), Path(scratch, "db"), Path(scratch, "all.dl")
        rules.write_text("".join(f".output {relation}\n" for relation in schema), encoding="utf-8")
        subprocess.run(["git", "clone", "--quiet", "--shared", "--no-checkout", given.repository, root], check=True)
        subprocess.run(["git", "-C", root, "checkout", "--quiet", commits[0]], check=True)
        command = [given.hornbeam, "watch", root, "--db", database, "--format=json"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as watch:
            try:
                assert watch.stderr is not None
                next(line for line in watch.stderr if "watching" in line)
                for commit in commits:
                    wait_until_idle(watch)
                    subprocess.run(["git", "-C", root, "checkout", "--quiet", commit], check=True)
                    maintained, is_served = answers(given.hornbeam, root, database, rules)
                    fresh, _ = answers(given.hornbeam, root, Path(scratch, commit), rules)
                    if not is_served:
                        sys.exit(f"{commit}: `watch` did not answer")
                    if differing := [name for name in fresh if maintained.get(name) != fresh[name]]:
                        sys.exit(f"{commit}: these differ from a fresh run: {', '.join(differing)}")
            finally:
                watch.terminate()
    print(f"{len(commits)} commits: the findings and {len(schema)} public relations equal those of a fresh run")


if __name__ == "__main__":
    main()
