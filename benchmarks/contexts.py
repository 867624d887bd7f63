#!/usr/bin/env python3
"""Compares the policies of `--context`: the size of points-to sets, the targets of calls, and the cost.

    benchmarks/contexts.py HORNBEAM PROJECT [POLICY ...]

Each run is a cold `facts` and a query. A set's mean size is taken over the variables that refer to some object
without contexts, and counts allocation sites, not their clones.
"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

from analysis import INCOMPLETE
from measure import measure, print_table

POLICIES = ["insensitive", "1-call", "2-call", "1-object", "2-object", "selective"]
RULES = """
.decl holds(variable: Node, object: Node)
holds(variable, object) :-
    defines(_, variable, value), variable(variable, _, _, kind), kind != "temporary", may_point_to(value, object).
.decl holder(variable: Node)
holder(variable) :- holds(variable, _).
.decl totals(rows: number, variables: number, edges: number)
.output totals
totals(count : { holds(_, _) }, count : { holder(_) }, count : { calls(_, _, _) }).
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("hornbeam")
    parser.add_argument("project", type=Path)
    parser.add_argument("policies", nargs="*", default=POLICIES[1:])
    given = parser.parse_args()

    def rows(scratch: Path) -> Iterator[list[str]]:
        (scratch / "totals.dl").write_text(RULES, encoding="utf-8")
        first = None
        for policy in [POLICIES[0], *given.policies]:
            command = [given.hornbeam, "--db", scratch / policy]
            query = ["query", scratch / "totals.dl", "--context", policy, "--format=csv", "--out", scratch]
            cost = measure([*command, "facts", given.project]).then(measure([*command, *query], (0, INCOMPLETE)))
            size, variables, edges = map(int, (scratch / "totals.csv").read_text().split()[1].split(","))
            first = first or (size, variables, cost.cpu)
            sizes = [f"{size / first[1]:.2f}", f"{1 - size / first[0]:.1%}", f"{variables / first[1]:.1%}"]
            costs = [f"{cost.cpu:.1f}", f"{cost.cpu / first[2]:.1f}", f"{cost.megabytes:,.0f}"]
            yield [f"`{policy}`", *sizes, f"{edges:,}", *costs, "no" if cost.status == INCOMPLETE else "yes"]

    heads = [
        "Policy",
        "Mean set",
        "Smaller by",
        "Sets not empty",
        "Call edges",
        "CPU s",
        "Times",
        "Peak MB",
        "Complete",
    ]
    with tempfile.TemporaryDirectory() as scratch:
        print_table(f"Contexts on {given.project.name}", heads, rows(Path(scratch)))


if __name__ == "__main__":
    main()
