"""A project whose names and code try to break out of a report, and the reports on it.

Build the binary, then run `python3 -m unittest discover tests/reports`.
The variable HORNBEAM names another binary than target/debug/hornbeam.
"""

import os
import subprocess
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
HORNBEAM = Path(os.environ.get("HORNBEAM", REPOSITORY / "target/debug/hornbeam"))

MARKUP = "</pre></script><img src=x onerror=document.title='ran'><!--&amp;"
ODD_FILE = 'é #1 "><b onclick=x>.js'
FILES = {
    "orders.js": "import { save } from './store.js';\nconst id = input('[a](b) {0}');\nsave(id);\n",
    "store.js": "export function save(id) {\n  const query = 'id = ' + id;\n  return run(query);\n}\n",
    ODD_FILE: f'run(input("{MARKUP}"));\n',
    "debug.py": "trace()\ntrace()  # hornbeam: ignore no-trace wanted\n",
    "library.min.js": "run(input());\n",
    "store.test.js": "run(input());\n",
}
RULES = f"""
rule_description("no-trace", "low", 489, "{MARKUP * 20}").
rule_help("no-trace", "{MARKUP}", "Remove it.").
finding("no-trace", call, "`trace` is left in") :- call(call, _, "trace", _).
"""


def report(folder: Path, form: str) -> Path:
    """Checks the sample as the folder `app` of a repository at `folder`."""
    (folder / ".git").mkdir()
    (folder / "app").mkdir()
    for name, text in FILES.items():
        (folder / "app" / name).write_text(text, encoding="utf-8")
    (folder / "mine.dl").write_text(RULES, encoding="utf-8")
    output = folder / f"report.{form}"
    flags = ["--source", "input", "--sink", "run", "--select", "all", "--rules", "mine.dl", "--format", form]
    command = [str(HORNBEAM), "check", "app", *flags, "--output", str(output)]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert result.returncode == 1, result.stderr
    return output
