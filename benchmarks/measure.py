"""Measures the cost of commands, and prints tables in Markdown."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median


@dataclass(frozen=True)
class Cost:
    """Seconds of CPU and of wall time, and peak memory. `messages` is what was written to standard error."""

    cpu: float
    wall: float
    megabytes: float
    status: int
    messages: str

    def then(self, other: "Cost") -> "Cost":
        """The cost of this command followed by `other`."""
        megabytes, status = max(self.megabytes, other.megabytes), max(self.status, other.status)
        return Cost(self.cpu + other.cpu, self.wall + other.wall, megabytes, status, self.messages + other.messages)


def measure(command: Sequence[str | Path], accepted: Sequence[int] = (0,), stdin: Path = Path(os.devnull)) -> Cost:
    """Runs a command and discards its output. The harness ends if the command fails."""
    with tempfile.TemporaryFile() as errors, stdin.open("rb") as source:
        start = time.perf_counter()
        try:
            process = subprocess.Popen(command, stdin=source, stdout=subprocess.DEVNULL, stderr=errors)
        except OSError as error:
            sys.exit(f"cannot run {command[0]}: {error}")
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        messages = errors.read().decode(errors="replace")
    if process.returncode not in accepted:
        sys.exit(f"{shlex.join(map(str, command))} exited with {process.returncode}:\n{messages[-4000:]}")
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Cost(usage.ru_utime + usage.ru_stime, wall, megabytes, process.returncode, messages)


def interleave(runs: int, jobs: Mapping[str, Callable[[], Cost]]) -> dict[str, Cost]:
    """Runs the jobs in turn, `runs` times over, so that a drift in the machine's speed touches all of them alike.

    Times are medians. Memory is the highest, and the status is the worst.
    """
    rounds = [{name: job() for name, job in jobs.items()} for _ in range(runs)]
    return {name: typical([costs[name] for costs in rounds]) for name in jobs}


def typical(costs: Sequence[Cost]) -> Cost:
    return Cost(
        median(cost.cpu for cost in costs),
        median(cost.wall for cost in costs),
        max(cost.megabytes for cost in costs),
        max(cost.status for cost in costs),
        costs[-1].messages,
    )


def print_table(title: str, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Prints each row as soon as it is known."""
    print(f"## {title}\n\n| {' | '.join(heads)} |\n|{'---|' * len(heads)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print(flush=True)
