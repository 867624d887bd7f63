"""Scores `hornbeam solve` on the programs in Soufflé's `tests/evaluation`.

A case is a folder NAME with a program NAME.dl. It passes if `solve` writes exactly the expected `.csv` files and prints
the expected NAME.out, with the lines of each in any order. It is refused if `solve` names an unsupported feature. Any
other error is a failure, and any other output is wrong. The exit code is 1 if a case failed or was wrong.
"""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from analysis import argument_parser, share

SECONDS_PER_CASE = 60


def lines(text: bytes) -> list[bytes]:
    return sorted(text.splitlines())


def tables(folder: Path) -> dict[str, list[bytes]]:
    return {path.name: lines(path.read_bytes()) for path in folder.glob("*.csv")}


def score(hornbeam: str, case: Path) -> tuple[str, str]:
    """Returns the outcome of a case, and its reason."""
    facts = case / "facts" if (case / "facts").is_dir() else case
    with TemporaryDirectory() as out:
        command = [hornbeam, "solve", str(case / f"{case.name}.dl"), "-F", str(facts), "-D", out]
        try:
            result = subprocess.run([*command, f"--timeout={SECONDS_PER_CASE}"], capture_output=True, check=False)
        except OSError as error:
            sys.exit(f"cannot run {hornbeam}: {error}")
        found = tables(Path(out))
    if result.returncode != 0:
        messages = result.stderr.decode(errors="replace")
        if feature := re.search(r"^error: unsupported feature: (.*)", messages, re.MULTILINE):
            return "refused", feature[1]
        first = re.search(r"^error: (.*)", messages, re.MULTILINE)
        return "failed", first[1] if first else f"exit code {result.returncode}"
    expected = tables(case)
    printed = case / f"{case.name}.out"
    expected["standard output"] = lines(printed.read_bytes()) if printed.exists() else []
    found["standard output"] = lines(result.stdout)
    different = sorted(name for name in expected.keys() | found.keys() if expected.get(name) != found.get(name))
    return ("wrong", ", ".join(different)) if different else ("passed", "")


def main() -> None:
    arguments = argument_parser(__doc__, "Soufflé's tests/evaluation").parse_args()
    cases = sorted(path.parent for path in arguments.folder.glob("*/*.dl") if path.stem == path.parent.name)
    if not cases:
        sys.exit(f"{arguments.folder} holds no NAME/NAME.dl")
    outcomes: Counter[str] = Counter()
    for case in cases:
        outcome, reason = score(arguments.hornbeam, case)
        outcomes[outcome] += 1
        if arguments.details and outcome != "passed":
            print(f"{outcome:8}{case.name}: {reason}", flush=True)
    for outcome in ("passed", "refused", "failed", "wrong"):
        print(f"{outcome.capitalize()}: {share(outcomes[outcome], len(cases))}")
    sys.exit(1 if outcomes["failed"] or outcomes["wrong"] else 0)


if __name__ == "__main__":
    main()
