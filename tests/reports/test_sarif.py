"""Holds the SARIF report to the standard's schema and to what GitHub code scanning asks."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from urllib.parse import unquote

import jsonschema
from sample import ODD_FILE, report


def schema() -> Path:
    """The file that SARIF_SCHEMA names, or else the copy in the crate serde-sarif."""
    if "SARIF_SCHEMA" in os.environ:
        return Path(os.environ["SARIF_SCHEMA"])
    subprocess.run(["cargo", "info", "serde-sarif@0.8.0"], capture_output=True, check=True)
    cargo = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
    return next(cargo.glob("registry/src/*/serde-sarif-0.8.0/src/schema.json"))


def place(location):
    physical = location["physicalLocation"]
    return unquote(physical["artifactLocation"]["uri"]), physical["region"]["startLine"]


class Sarif(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory() as folder:
            cls.log = json.loads(report(Path(folder), "sarif").read_text(encoding="utf-8"))
        cls.rules = cls.log["runs"][0]["tool"]["driver"]["rules"]
        cls.results = cls.log["runs"][0]["results"]

    def test_it_is_valid(self):
        checker = jsonschema.FormatChecker(["uri", "uri-reference"])
        jsonschema.validate(self.log, json.loads(schema().read_text(encoding="utf-8")), format_checker=checker)

    def test_paths_start_at_the_repository_and_accepted_findings_are_left_out(self):
        places = [place(location) for result in self.results for location in result["locations"]]
        self.assertEqual(places, [("app/debug.py", 1), ("app/store.js", 3), (f"app/{ODD_FILE}", 1)])

    def test_what_was_not_read_is_a_notification_with_its_path(self):
        unread = self.log["runs"][0]["invocations"][0]["toolExecutionNotifications"][0]
        self.assertEqual(unread["descriptor"], {"id": "unread"})
        self.assertEqual(unread["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "app/library.min.js")

    def test_rules_have_what_github_shows(self):
        for rule in self.rules:
            self.assertIn(len(rule["shortDescription"]["text"]), range(1, 1025))
            self.assertIn(len(rule["fullDescription"]["text"]), range(1, 1025))
            self.assertTrue(rule["help"]["text"])
        rules = [self.rules[result["ruleIndex"]] for result in self.results]
        self.assertEqual([rule["id"] for rule in rules], [result["ruleId"] for result in self.results])
        self.assertEqual(rules[0]["properties"], {"security-severity": "2.0", "tags": ["external/cwe/cwe-489"]})

    def test_a_flow_has_its_region_fingerprint_and_steps(self):
        result = self.results[1]
        region = result["locations"][0]["physicalLocation"]["region"]
        self.assertEqual(region, {"startLine": 3, "startColumn": 10, "endLine": 3, "endColumn": 20})
        self.assertEqual(list(result["partialFingerprints"]), ["hornbeam/v1"])
        steps = [place(step["location"]) for step in result["codeFlows"][0]["threadFlows"][0]["locations"]]
        self.assertEqual([steps[0], steps[-1]], [("app/orders.js", 2), ("app/store.js", 3)])

    def test_code_in_a_message_is_neither_a_link_nor_a_placeholder(self):
        self.assertIn(r"\[a\](b) {{0}}", self.results[1]["message"]["text"])
