"""A Roster in memory: what its formulas show, and what a command does to its cells."""

from sheetgen import verbs
from sheetgen.workbook.rows.campaign_rows import CampaignRows, PersonRow
from sheetgen.workbook.rows.read_campaign import read_campaign
from sheetgen.workbook.rows.row_dates import join_dates
from sheetgen.workbook.rows.write_campaign import write_campaign
from sheetgen.world.rules import Rules
from tests.campaigns import HEADER_ROW
from tests.ruleset.drafts import draft


def rows_under(rules, *people):
    """Type people into a Roster whose ruleset is this text."""
    rows = CampaignRows(Rules(draft(rules)), "1", 1000, start_year=1000)
    for cells in people:
        type_row(rows, {"name": "A", **cells})
    return rows


def type_row(rows, cells):
    row = PersonRow(dict(cells), row=HEADER_ROW + len(rows.characters) + 1)
    rows.characters.append(row)
    return row


def type_into_spare_rows(rows, *people):
    """A spare row has its dice already, so its formulas can draw a whole life."""
    rows.start_year = rows.year
    rows.refresh_odds()
    for cells in people:
        type_row(rows, {"name": "A", **cells, **rows.spare_row({})})
    return rows


def row_of(rows, who):
    """Find a row by its ID or its name."""
    (found,) = (row for row in rows.characters if who in (row.inputs.get("id"), row.name))
    return found


def shown(rows):
    """Give what the formulas of each row show."""
    engine = rows.dated_engine()
    return [engine.values(row.inputs) for row in rows.characters]


def run_command(rows, years=0):
    """Load the rows, let the years pass, and save into the same rows. Gives the campaign."""
    join_dates(rows)
    as_saved, outdated, _ = read_campaign(rows)
    campaign = verbs.catch_up(as_saved, typed=as_saved.by_id, touched=outdated)
    campaign = verbs.advance(campaign, years)
    write_campaign(campaign, rows, as_saved)
    rows.give_luck()
    for number, row in enumerate(rows.characters, HEADER_ROW + 1):
        row.row = number
    return campaign


def saved(rows, years=0):
    run_command(rows, years)
    return rows
