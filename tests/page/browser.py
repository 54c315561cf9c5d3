"""Driving the built page as a GM would: from a file, with the network off."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
AXE = ROOT / "page" / "node_modules" / "axe-core" / "axe.min.js"
WIDE, NARROW = {"width": 1280, "height": 860}, {"width": 360, "height": 740}
PATIENCE_MS = 60_000

expect.set_options(timeout=PATIENCE_MS)


def launch(playwright):
    path = shutil.which("chromium")
    return playwright.chromium.launch(executable_path=path, channel=None if path else "chrome")


class Tab:
    def __init__(self, context, built):
        self.page, self.mishaps = context.new_page(), []
        page, address = self.page, built.as_uri()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.mishaps.append(str(error)))
        page.on("console", lambda said: said.type == "error" and self.mishaps.append(said.text))
        page.on(
            "request",
            lambda asked: (
                asked.url.startswith((address, "blob:", "data:")) or self.mishaps.append(asked.url)
            ),
        )
        page.goto(address)

    def press(self, name, within=None):
        within = within or self.page
        button = within.get_by_role("button", name=name, exact=True)
        button.or_(within.get_by_role("link", name=name, exact=True)).first.click()

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)

    def choose(self, label, option):
        self.page.get_by_label(label, exact=True).select_option(label=option)

    def show_secrets(self, are_shown=True):
        self.page.get_by_role("switch", name="Show secrets").set_checked(are_shown)

    def names(self):
        """The names in the roster."""
        return self.page.locator("tbody a")

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def choose_file(self, label, path):
        self.page.get_by_label(label).set_input_files(path)

    def downloaded(self, name, within=None):
        with self.page.expect_download() as download:
            self.press(name, within)
        return Path(download.value.path()).read_bytes()

    def settle(self):
        expect(self.page.locator('.waiting, .patient, [aria-busy="true"]')).to_have_count(0)

    def barriers(self):
        """What axe finds, and any width that a phone would have to scroll sideways for."""
        self.settle()
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text("utf-8"))
        found = self.page.evaluate("axe.run({iframes: false}).then((found) => found.violations)")
        barriers = [(one["id"], one["nodes"][0]["html"][:200]) for one in found]
        self.page.set_viewport_size(NARROW)
        if (width := self.page.evaluate("document.documentElement.scrollWidth")) > NARROW["width"]:
            barriers.append(("too wide", width))
        self.page.set_viewport_size(WIDE)
        return barriers
