"""Campaigns, and ways to edit and look at their workbooks."""

import json
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

import openpyxl
from click.testing import CliRunner

from sheetgen import verbs
from sheetgen.cli.main import main
from sheetgen.ruleset.model import Mix
from sheetgen.workbook.names import ROSTER_HEADER
from sheetgen.workbook.rows.campaign_rows import CampaignRows, PersonRow
from sheetgen.workbook.rows.read_campaign import read_campaign
from sheetgen.workbook.rows.row_dates import join_dates
from sheetgen.workbook.rows.write_campaign import write_campaign
from sheetgen.workbook.saved_file import SavedFile
from sheetgen.world.rules import Rules
from sheetgen.world.view import view_of
from tests.ruleset.drafts import load_shipped

HEADER_ROW = 5
SHORT_LABELS = {
    "Aged at the start": "Aged",
    "House now": "Household",
    "Left in year": "Left",
    "Left alone by the dice": "Left alone",
}


@cache
def rules_of(game):
    """One for each game, so that its events are compiled once."""
    return Rules(load_shipped(game))


def new_campaign(game, seed="1", year=1000, calendar=None, **settings):
    campaign = verbs.start_campaign(
        load_shipped(game), seed=seed, today=year, calendar=calendar, settings=settings
    )
    return campaign if settings else replace(campaign, rules=rules_of(game))


def village(game, count, *, kind="village", seed="1", mortality="Village", calendar=None, **fixed):
    mixes = {name: Mix(v if isinstance(v, dict) else {v: 1}) for name, v in fixed.items()}
    campaign = new_campaign(game, seed, calendar=calendar)
    return verbs.add_npcs(campaign, count, kind, mixes, mortality=mortality)


def typed_rows(game, *people, year=1000, calendar=None, **settings):
    """A Roster in memory, with these cells typed into its rows."""
    rules = Rules(load_shipped(game), settings) if settings else rules_of(game)
    rows = [
        PersonRow({"name": f"Number {number}", "id": number, **cells}, row=HEADER_ROW + number)
        for number, cells in enumerate(people, 1)
    ]
    return CampaignRows(rules, "1", year, rows, next_id=len(people) + 1, calendar=calendar)


def rows_holding(campaign):
    """The cells that saving would write, in memory. A test can type into them."""
    rows = CampaignRows(campaign.rules, campaign.seed, campaign.today)
    write_campaign(campaign, rows, None)
    rows.give_luck()
    for number, row in enumerate(rows.characters, HEADER_ROW + 1):
        row.row = number
    return rows


def campaign_in(rows):
    """What loading would make of these rows."""
    join_dates(rows)
    as_saved, outdated, _ = read_campaign(rows)
    return verbs.catch_up(as_saved, typed=as_saved.by_id, touched=outdated)


def campaign_of(game, *people, **details):
    """A campaign of people who were typed in as these cells."""
    return campaign_in(typed_rows(game, *people, **details))


def rows_of(campaign):
    return view_of(campaign).rows


def run(*words, expect=0):
    result = CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)
    assert result.exit_code == expect, result.output
    return result


def exported(book, *options):
    """A workbook's people, by name."""
    path = book.with_suffix(".json")
    run("export", book, *options, "--force", "-o", path)
    return {row["name"]: row for row in json.loads(path.read_text("utf-8"))}


def label_in(heading):
    """Give the short label of a Roster heading."""
    return SHORT_LABELS.get(heading, heading)


def roster_table(rows):
    """The rows under the Roster's header, by label. Of two equal labels, the first counts."""
    rows = list(rows)
    top = next(number for number, row in enumerate(rows) if "Name" in row)
    labels = [label_in(heading) for heading in rows[top]]
    return [dict(zip(labels[::-1], row[::-1], strict=True)) for row in rows[top + 1 :]]


def stored_roster(path):
    return roster_table(SavedFile(path).rows("Roster"))


class Editor:
    """A workbook open in openpyxl, which saves it without any stored result."""

    def __init__(self, path):
        self.workbook = openpyxl.load_workbook(path)
        self.roster = self.workbook["Roster"]
        self.header_row = self.named(ROSTER_HEADER).row

    def cell(self, label, person):
        """A Roster cell of the n-th person, counting from 1."""
        column = next(
            cell.column for cell in self.roster[self.header_row] if label_in(cell.value) == label
        )
        return self.roster.cell(self.header_row + person, column)

    @property
    def last_rows_highlighted(self):
        ranges = (cells for one in self.roster.conditional_formatting for cells in one.sqref)
        return {cells.max_row for cells in ranges if cells.min_row > self.header_row}

    def named(self, name, place=1):
        ((title, cells),) = self.workbook.defined_names[name].destinations
        return self.workbook[title][cells.split(":")[0].replace("$", "")].offset(place - 1)


@contextmanager
def editing(path):
    editor = Editor(path)
    yield editor
    editor.workbook.save(path)
