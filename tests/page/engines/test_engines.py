"""A short evening with the built page, from a file, in each of the three browser engines."""

import json
from pathlib import Path

import pytest

from tests.campaigns import run
from tests.page.engines.drivers import ENGINES
from tests.page.engines.window import Window

SCREENSHOTS = Path(__file__).parents[3] / "build" / "browsers"


@pytest.fixture(params=ENGINES)
def window(request, built, tmp_path):
    """The page in a new browser. It leaves a screenshot of how the test ended."""
    downloads = tmp_path / "Downloads"
    downloads.mkdir()
    SCREENSHOTS.mkdir(parents=True, exist_ok=True)
    with ENGINES[request.param](tmp_path, downloads) as driver:
        window = Window(driver, downloads)
        window.open(built)
        yield window
        window.save_screenshot(SCREENSHOTS / f"{request.param}.png")


def people_in(workbook):
    export = workbook.with_suffix(".json")
    run("export", workbook, "-o", export)
    return json.loads(export.read_text("utf-8"))


def test_a_village_is_made_aged_downloaded_and_found_again(window, here):
    run("npcs", "d20", "--kind=households", "-n20", "--year=1372", "--seed=5", "-o", "new.xlsx")
    run("advance", "new.xlsx", "--years", "20", "-o", "aged.xlsx")
    new, aged = people_in(here / "new.xlsx"), people_in(here / "aged.xlsx")
    assert new != aged

    window.press("Make up a village")
    window.press("d20 (3.5)")
    window.fill("Name of the campaign", "Fenwick")
    window.fill("Campaign year", "1372")
    window.fill("How many", "20")
    window.fill("Seed", "5")
    window.press("Make the village")
    window.sees("The people in 1372")

    window.press("Time")
    window.press("Pass time")
    window.sees("· 1392")
    window.press("Download workbook")
    workbook = window.downloaded("Fenwick.xlsx")
    assert people_in(workbook) == aged

    window.press("sheetgen: all campaigns")
    window.sees("Kept in this browser")
    window.reload()
    window.press("Fenwick")
    window.sees("The people in 1392")
    window.sees(aged[0]["name"])
    window.press("Undo")
    window.sees("The people in 1372")

    # A chosen file reaches Python by another way than the campaign's own workbook.
    window.press("sheetgen: all campaigns")
    window.choose_file("Open a workbook", workbook)
    window.sees("The people in 1392")
