"""Loads `hornbeam export` in Python's csv module and in DuckDB.

Build the binary, then run `python3 -m unittest discover tests/export`.
The variable HORNBEAM names another binary than target/debug/hornbeam.
"""

import contextlib
import csv
import io
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import duckdb

REPOSITORY = Path(__file__).resolve().parents[2]
HORNBEAM = Path(os.environ.get("HORNBEAM", REPOSITORY / "target/debug/hornbeam"))

TEXTS = [
    "",
    " padded ",
    'say "hi", twice',
    '"',
    "two\nlines",
    "carriage\rreturn and\r\nboth",
    "back\\slash\\",
    "naïve 日本語 🌳",
    "NULL",
    "007",
    "#hash\ttab",
    "-1.5",
    "longer than DuckDB's default row " * 70_000,
]

FORMULAS = ["=1+1", "+a", "-a", "@SUM(A1)", "\t=1", "'=1", "''@a"]

SOURCES = {
    "formulas.js": "".join(f"show({json.dumps(text)});\n" for text in FORMULAS),
    'it\'s, "odd" é.js': "".join(f"show({json.dumps(text)});\n" for text in TEXTS),
    "main.js": """
        const fs = require('fs');
        function each(items, visit) { items.forEach(item => visit(item)); }
        each([1], function read(path) { fs.readFileSync(path); });
        const box = { get size() { return 1; } };
        show(box.size);
    """,
    "App.java": """
        interface Shape { double area(); }
        class Square implements Shape { public double area() { return Math.abs(1); } }
        class App {
            static void main() { Shape shape = new Square(); shape.area(); }
        }
    """,
}

# A call of an accessor is written as a property, so only `call_site` places it.
CALL_GRAPH = """
    WITH site AS (
        SELECT call, site.file, line, caller.qualified_name AS caller
        FROM call_site site JOIN function caller ON caller.function = site.caller
    )
    SELECT site.file, site.line, caller, qualified_name, place.file, place.line, reason
    FROM site
    JOIN calls USING (call)
    JOIN function callee ON callee.function = calls.target
    JOIN name_position place ON place.entity = calls.target
    UNION
    SELECT file, line, caller, api, '', 0, reason
    FROM site JOIN calls_outside USING (call)
"""


def hornbeam(project: Path, *arguments: str) -> str:
    command = [str(HORNBEAM.resolve()), *arguments]
    done = subprocess.run(command, cwd=project, stdout=subprocess.PIPE, check=True)
    return done.stdout.decode()


def parse_csv(text: str) -> list[tuple[str, ...]]:
    return [tuple(row) for row in csv.reader(io.StringIO(text, newline=""))]


def load(export: Path) -> duckdb.DuckDBPyConnection:
    database = duckdb.connect()
    database.execute((export / "load.sql").read_text(encoding="utf-8"))
    return database


class ExportTest(unittest.TestCase):
    project: Path
    export: Path
    database: duckdb.DuckDBPyConnection

    @classmethod
    def setUpClass(cls) -> None:
        csv.field_size_limit(2 * max(map(len, TEXTS)))
        cls.project = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        for name, source in SOURCES.items():
            (cls.project / name).write_text(source, encoding="utf-8")
        cls.export = cls.project / "today's export"
        hornbeam(cls.project, "facts")
        hornbeam(cls.project, "export", "--all", "--out", cls.export.name)
        cls.database = cls.enterClassContext(load(cls.export))

    def select(self, query: str) -> list[tuple[str, ...]]:
        return [tuple(map(str, row)) for row in self.database.sql(query).fetchall()]

    def test_text_is_intact_in_the_csv_module(self) -> None:
        header, *rows = parse_csv((self.export / "literal.csv").read_bytes().decode())
        self.assertEqual(header, ("value", "kind", "text"))
        texts = [text for value, _, text in rows if value.startswith("it's")]
        self.assertCountEqual(texts, TEXTS)

    def test_formulas_are_guarded_in_the_file_and_intact_in_duckdb(self) -> None:
        _, *rows = parse_csv((self.export / "literal.csv").read_bytes().decode())
        texts = [text for value, _, text in rows if value.startswith("formulas")]
        self.assertCountEqual(texts, [f"'{text}" for text in FORMULAS])
        loaded = self.select("SELECT text FROM literal WHERE value LIKE 'formulas%'")
        self.assertCountEqual([text for (text,) in loaded], FORMULAS)

    def test_duckdb_holds_the_same_rows_as_every_exact_file(self) -> None:
        hornbeam(self.project, "export", "--all", "--exact", "--out", "exact")
        files = {file.stem: file for file in (self.project / "exact").glob("*.csv")}
        self.assertCountEqual([name for (name,) in self.select("SHOW TABLES")], files)
        for name, file in files.items():
            with self.subTest(name):
                header, *rows = parse_csv(file.read_bytes().decode())
                self.assertEqual(tuple(self.database.table(f'"{name}"').columns), header)
                self.assertCountEqual(self.select(f'FROM "{name}"'), rows)

    def test_columns_are_typed(self) -> None:
        types = [row[1] for row in self.select("DESCRIBE analysed_files")]
        self.assertEqual(types, ["VARCHAR", "VARCHAR", "INTEGER"])

    def test_a_moved_export_loads_from_within(self) -> None:
        hornbeam(self.project, "export", "analysed_files", "--out", "before")
        moved = Path(shutil.move(self.project / "before", self.project / "after"))
        with contextlib.chdir(moved), load(moved) as database:
            files = database.sql("SELECT file FROM analysed_files").fetchall()
        self.assertCountEqual([file for (file,) in files], SOURCES)

    def test_a_comma_in_the_folder_is_no_separator(self) -> None:
        hornbeam(self.project, "export", "analysed_files", "--out", "it's one, two")
        with load(self.project / "it's one, two") as database:
            files = database.sql("SELECT file FROM analysed_files").fetchall()
            self.assertEqual(database.sql("SELECT current_setting('home_directory')").fetchall(), [("",)])
        self.assertCountEqual([file for (file,) in files], SOURCES)

    def test_a_join_reproduces_the_call_graph(self) -> None:
        printed = hornbeam(self.project, "query", "call_graph", "--format", "csv")
        _, *rows = parse_csv(printed)
        self.assertEqual({row[4] for row in rows}, {"", "App.java", "main.js"})
        self.assertCountEqual(self.select(CALL_GRAPH), rows)

    def test_the_base_facts_place_every_call_but_those_of_accessors(self) -> None:
        placed = """
            SELECT call, function, file, line
            FROM call JOIN name_position ON entity = call
        """
        self.assertEqual(self.select(f"{placed} EXCEPT FROM call_site"), [])
        others = self.select(f"FROM call_site EXCEPT {placed}")
        self.assertEqual([row[2:] for row in others], [("main.js", "6")])
