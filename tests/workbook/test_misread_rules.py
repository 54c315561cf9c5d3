"""A workbook of release 2.0 whose ruleset was misread."""

import pytest

import sheetgen
from sheetgen.world.view import view_of
from tests.ruleset.drafts import ROOT

pytestmark = pytest.mark.usefixtures("few_spare_rows")

FOLDER = ROOT / "tests" / "fixtures" / "misread"


def categories(saved):
    return {row["category"] for row in view_of(saved.campaign).rows}


def test_it_opens_as_it_was_and_says_so_until_its_rules_are_updated(tmp_path):
    first, second, mended = (tmp_path / f"{name}.xlsx" for name in "abc")
    sheetgen.advance(FOLDER / "wyrms.xlsx", 1, first)
    saved = sheetgen.advance(first, 1, second)
    assert categories(saved) == {"Wyrm"}
    assert '",200" was cut off' in " ".join(saved.notes)
    assert "under Omen" in " ".join(saved.notes)

    saved = sheetgen.update(second, mended, rules=FOLDER / "wyrms.yaml").saved
    assert categories(saved) == {"Young"}
    assert "misread" not in " ".join(saved.notes)
