from dataclasses import dataclass
from pathlib import Path

import pytest

from sheetgen.importer import Imported, import_table
from sheetgen.world.columns import YOURS
from sheetgen.world.view import view_of
from tests import campaigns


@dataclass
class Result:
    imported: Imported

    def __post_init__(self):
        self.campaign = self.imported.campaign
        self.rows = view_of(self.campaign).rows
        self.notes = "\n".join(self.imported.notes)
        self.problems = self.imported.problems

    def column(self, key):
        return [row[key] for row in self.rows]

    def pick(self, *keys):
        return [tuple(row[key if key in row else key + YOURS] for key in keys) for row in self.rows]


@pytest.fixture
def new_campaign():
    def new_campaign(ruleset="d20", year=1372):
        return campaigns.new_campaign(ruleset, year=year)

    return new_campaign


@pytest.fixture
def read(tmp_path, monkeypatch, new_campaign):
    """Import text or bytes as a file of that name; with no content, a file that is there."""
    monkeypatch.chdir(tmp_path)

    def read(content, ruleset="d20", *, file="npcs.csv", year=1372, into=None, **options):
        path = Path(file)
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        campaign = into or new_campaign(ruleset, year)
        options.setdefault("year_given", True)
        return Result(import_table(campaign, path, **options))

    return read
