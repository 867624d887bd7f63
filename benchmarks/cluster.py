"""Reports the peak memory of each process when one, two and three of them solve `andersen.dl` on loopback."""

import argparse
import socket
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from engines import PROGRAM, digest, generate
from measure import Cost, measure, print_table


def free_addresses(count: int) -> list[str]:
    with ExitStack() as stack:
        servers = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [f"127.0.0.1:{server.getsockname()[1]}" for server in servers]


def solve(command: list[str | Path], processes: int, scratch: Path) -> list[Cost]:
    """The cost of each process. One alone runs without a hosts file."""
    if processes == 1:
        return [measure(command)]
    hosts = scratch / "hosts"
    hosts.write_text("\n".join(free_addresses(processes)))
    with ThreadPoolExecutor(processes) as pool:
        return list(pool.map(measure, ([*command, "--hosts", hosts, f"--process={n}"] for n in range(processes))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hornbeam", type=Path, default=Path(__file__).parents[1] / "target/release/hornbeam")
    parser.add_argument("--facts", type=Path, help="a folder of facts for andersen.dl (default: generated ones)")
    parser.add_argument("--jobs", type=int, default=1, help="the threads of each process (default: 1)")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch, facts = Path(folder), arguments.facts
        if facts is None:
            generate(facts := scratch / "facts")
        flags = ["--engine=dataflow", "--max-memory=16G", f"--jobs={arguments.jobs}"]
        command = [arguments.hornbeam, "solve", PROGRAM, *flags, "-F", facts, "-D", scratch]
        rows, answers = [], set()
        for processes in (1, 2, 3):
            costs = solve(command, processes, scratch)
            answers.add(answer := digest(scratch / "points_to.csv"))
            (scratch / "points_to.csv").unlink()
            peaks = ", ".join(f"{cost.megabytes:.0f}" for cost in costs)
            cpu, wall = sum(cost.cpu for cost in costs), max(cost.wall for cost in costs)
            rows.append([str(processes), peaks, f"{cpu:.1f}", f"{wall:.1f}", f"{answer[0]:,}"])
    if len(answers) > 1:
        sys.exit(f"the results differ: {answers}")
    print_table("Cluster", ["Processes", "Peak MB of each", "CPU s of all", "Wall s", "Rows of `points_to`"], rows)


if __name__ == "__main__":
    main()
