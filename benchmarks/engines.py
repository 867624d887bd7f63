"""The table of `hornbeam solve` against Soufflé, on `andersen.dl`. Compilation is left out of the times."""

import random
import shutil
import sys
from functools import partial
from pathlib import Path

from measure import interleave, measure, print_table
from speed import COSTS, Bench, cells

PROGRAM = Path(__file__).with_name("andersen.dl")
MODULES, VARIABLES, FIELDS = 100, 500, 12


def generate(folder: Path) -> None:
    """Writes the same facts every time: modules of random statements, which share no variable."""
    pick = random.Random(1).randrange
    rows: dict[str, list[tuple[int, ...]]] = {"allocates": [], "assigns": [], "loads": [], "stores": []}
    for module in range(MODULES):
        variable = partial(pick, module * VARIABLES, (module + 1) * VARIABLES)
        rows["allocates"] += [(variable(), variable()) for _ in range(VARIABLES // 8)]
        rows["assigns"] += [(variable(), variable()) for _ in range(VARIABLES * 5 // 4)]
        rows["loads"] += [(variable(), pick(FIELDS), variable()) for _ in range(VARIABLES // 4)]
        rows["stores"] += [(variable(), variable(), pick(FIELDS)) for _ in range(VARIABLES // 4)]
    folder.mkdir()
    for name, table in rows.items():
        (folder / f"{name}.facts").write_text("".join("\t".join(map(str, row)) + "\n" for row in table))


def digest(path: Path) -> tuple[int, int]:
    """The number of lines, and a hash that does not depend on their order."""
    count = total = 0
    with path.open("rb") as lines:
        for line in lines:
            count, total = count + 1, total + hash(line)
    return count, total


def against_souffle(bench: Bench, facts: Path | None) -> None:
    if facts is None:
        generate(facts := bench.scratch / "andersen")
    out = bench.scratch / "solved"
    out.mkdir()
    files: list[str | Path] = ["-j2", "-F", facts, "-D", out]
    commands = {
        f"`solve --engine {engine}`": bench.command("solve", PROGRAM, f"--engine={engine}", "--max-memory=8G", *files)
        for engine in ("compiled", "dataflow")
    }
    peers = {}
    if shutil.which("souffle"):
        measure(["souffle", "-j2", "-o", bench.scratch / "souffle", PROGRAM])
        peers = dict(zip(commands, ("Soufflé, compiled", "Soufflé, interpreted"), strict=True))
        commands["Soufflé, compiled"] = [bench.scratch / "souffle", *files]
        commands["Soufflé, interpreted"] = ["souffle", *files, PROGRAM]
    answers = {}
    for name, command in commands.items():
        measure(command)
        answers[name] = digest(out / "points_to.csv")
        (out / "points_to.csv").unlink()
    if len(set(answers.values())) > 1:
        sys.exit(f"the engines disagree: {answers}")
    costs = interleave(bench.runs, {name: partial(measure, command) for name, command in commands.items()})
    ratios = {name: f"{costs[name].wall / costs[peer].wall:.2f}" for name, peer in peers.items()}
    rows = ([name, *cells(cost), f"{answers[name][0]:,}", ratios.get(name, "")] for name, cost in costs.items())
    print_table("Engines", ["Engine", *COSTS, "Rows of `points_to`", "Times Soufflé's wall time"], rows)
    if not peers:
        print("Soufflé was not run: `souffle` is not on PATH.\n")
