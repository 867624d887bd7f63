"""Compares the sizes of thin and full backward slices, from the sinks of a project's findings."""

import argparse
import json
import random
import subprocess
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hornbeam")
    parser.add_argument("project")
    parser.add_argument("--sinks", type=int, default=20, help="how many sinks to draw at random")
    given = parser.parse_args()
    with TemporaryDirectory() as database:

        def ask(*arguments: str) -> Any:
            command = [given.hornbeam, *arguments, "--db", database, "--format", "json"]
            return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)

        flows = [found for found in ask("check", given.project)["findings"] if found["sources"]]
        sinks = sorted({f"{found['file']}:{found['line']}" for found in flows})
        ratios = []
        for sink in random.Random(1).sample(sinks, min(given.sinks, len(sinks))):
            thin, full = len(ask("slice", sink, "--thin")["lines"]), len(ask("slice", sink)["lines"])
            print(f"{thin:6} thin {full:6} full  {sink}")
            ratios.append(thin / full)
        print(
            f"{len(ratios)} sinks: thin is {mean(ratios):.0%} of full on average, and {median(ratios):.0%} at the median"
        )


if __name__ == "__main__":
    main()
