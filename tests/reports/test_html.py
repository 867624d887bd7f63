"""Uses the HTML report in Chromium, which is found on PATH."""

import shutil
import tempfile
import unittest
from pathlib import Path

from playwright.sync_api import sync_playwright
from sample import MARKUP, ODD_FILE, report


class Html(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.address = report(Path(cls.enterClassContext(tempfile.TemporaryDirectory())), "html").as_uri()
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        assert chromium, "chromium is not on PATH"
        playwright = cls.enterClassContext(sync_playwright())
        cls.browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        self.page = self.browser.new_page()
        self.requests, errors = [], []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: errors.append(error))
        self.addCleanup(lambda: self.assertEqual(errors, []))
        self.page.goto(self.address)

    def shown(self):
        return self.page.locator("main details:visible summary .place").all_text_contents()

    def test_analysed_code_stays_text_and_nothing_is_loaded(self):
        self.assertEqual(self.page.title(), "Hornbeam: app")
        self.assertEqual(self.page.locator("img, [onclick], [onerror]").count(), 0)
        self.assertIn(f'run(input("{MARKUP}"))', self.page.locator("mark").all_text_contents())
        self.assertEqual(self.requests, [self.address])

    def test_the_most_severe_come_first_and_the_rest_is_counted(self):
        self.assertEqual(self.shown(), ["store.js:3", f"{ODD_FILE}:1", "debug.py:1"])
        self.assertIn("1 in test files (--show test), 1 ignored by comments", self.page.inner_text("header"))

    def test_what_was_not_read_is_listed_and_is_not_counted_as_a_finding(self):
        self.assertEqual(self.page.inner_text("#count"), "3 of 3 shown")
        self.page.select_option("#confidence", "likely")
        self.page.click("#unread summary")
        self.assertIn("library.min.js: minified", self.page.inner_text("#unread"))
        self.assertEqual(len(self.shown()), 3)

    def test_filters_combine(self):
        self.page.select_option("#rule", "no-trace")
        self.assertEqual(self.shown(), ["debug.py:1"])
        self.page.select_option("#severity", "high")
        self.assertEqual((self.shown(), self.page.inner_text("#count")), ([], "0 of 3 shown"))
        self.page.select_option("#rule", "")
        self.assertEqual(len(self.shown()), 2)
        for text in ["ORDERS.js", "query save"]:
            self.page.fill("#text", text)
            self.assertEqual(self.shown(), ["store.js:3"])

    def test_a_trace_opens_in_its_source(self):
        self.page.click("#expand")
        self.assertEqual(self.page.locator("pre:visible").count(), 0)
        self.page.locator("main summary").first.click()
        steps = self.page.locator(".step:visible").all_text_contents()
        self.assertEqual([steps[0], steps[-1]], ["const id = input('[a](b) {0}');", "  return run(query);"])
        self.assertIn("export function save(id) {", self.page.locator("pre:visible").last.inner_text())
