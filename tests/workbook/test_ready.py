from zipfile import ZipFile

import pytest

from sheetgen.ruleset.load import built_in
from sheetgen.workbook import save
from tests.campaigns import new_campaign
from tests.ruleset.drafts import ROOT


@pytest.fixture(scope="module")
def short_tables():
    """These workbooks have their true size."""


def contents(path):
    """Unpacked, since builds of zlib may pack the same bytes differently."""
    with ZipFile(path) as archive:
        return {entry.filename: entry.CRC for entry in archive.infolist()}


@pytest.mark.parametrize("game", built_in())
def test_the_ready_made_files_are_current_and_linked(game, tmp_path):
    save(new_campaign(game, seed=game), tmp_path / "new.xlsx", open_at="Start")
    ready = ROOT / "output" / "ready" / f"{game}.xlsx"
    assert contents(ready) == contents(tmp_path / "new.xlsx"), "Run: make ready"
    for ending in (".xlsx", "-cards.pdf", "-handout.pdf", "-screen.pdf"):
        assert f"(output/ready/{game}{ending})" in (ROOT / "README.md").read_text("utf-8")
