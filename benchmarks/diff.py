#!/usr/bin/env python3
"""Compares the CPU time of `hornbeam diff` on one-file commits with that of a cold `check`.

    benchmarks/diff.py HORNBEAM PROJECT [--commits N]

The project is copied into a new repository. Each commit is compared with its parent twice: by a fresh process whose
database has seen the parent, and through `watch`, whose time for the request counts too. A last commit adds only
a comment. This needs Linux.
"""

import argparse
import random
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from measure import measure
from watch import EXTENSIONS, cpu_seconds, edit, wait_until_idle

ACCEPTED = (0, 1, 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("hornbeam")
    parser.add_argument("project", type=Path)
    parser.add_argument("--commits", type=int, default=9)
    given = parser.parse_args()
    chance = random.Random(1)

    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "project")
        shutil.copytree(given.project, root, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        files = sorted(path for path in root.rglob("*") if path.suffix in EXTENSIONS and path.is_file())

        def git(*arguments: str) -> None:
            identity = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com"]
            subprocess.run(["git", "-C", root, *identity, *arguments], check=True, stdout=subprocess.DEVNULL)

        def command(database: str, *arguments: str | Path) -> list[str | Path]:
            return [given.hornbeam, "--db", Path(scratch, database), *arguments, "--format=json"]

        def diff(database: str) -> float:
            return measure(command(database, "diff", "HEAD~", "HEAD", "--path", root), ACCEPTED).cpu

        git("init", "--quiet")
        git("add", "--all")
        git("commit", "--message=base")
        measure(command("restored", "check", root), ACCEPTED)
        cold, fresh, served = [], [], []
        with subprocess.Popen(command("watched", "watch", root), stdout=subprocess.PIPE) as watch:
            try:
                assert watch.stdout is not None
                watch.stdout.readline()
                for number in range(given.commits):
                    text, path = edit(files, chance)
                    path.write_bytes(text)
                    watch.stdout.readline()
                    git("commit", "--all", "--message=edit")
                    before = wait_until_idle(watch)
                    served.append(diff("watched") + cpu_seconds(watch) - before)
                    fresh.append(diff("restored"))
                    cold.append(measure(command(f"cold{number}", "check", root), ACCEPTED).cpu)
            finally:
                watch.terminate()
        _, path = edit(files, chance)
        comment = b"# A comment.\n" if path.suffix == ".py" else b"// A comment.\n"
        path.write_bytes(comment + path.read_bytes())
        git("commit", "--all", "--message=comment")
        commented = [diff("restored")]

    whole = statistics.median(cold)
    print(f"a cold `check`: {whole:.2f} CPU s")
    for name, times in (("in a fresh process", fresh), ("through `watch`", served), ("of a comment", commented)):
        print(f"`diff` {name}: {statistics.median(times):.2f} CPU s, {statistics.median(times) / whole:.0%}")


if __name__ == "__main__":
    main()
