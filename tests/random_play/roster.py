"""A workbook's cells in memory, which can be typed into, looked at, loaded and saved into."""

from dataclasses import replace

from sheetgen import verbs
from sheetgen.workbook.fields.field_names import SHOWN
from sheetgen.workbook.fields.households import HOLDS, RULED_BY
from sheetgen.workbook.rows.campaign_rows import CampaignRows, PersonRow
from sheetgen.workbook.rows.kin_lookups import look_up_kin
from sheetgen.workbook.rows.read_campaign import read_campaign
from sheetgen.workbook.rows.row_dates import join_dates, part_dates
from sheetgen.workbook.rows.write_campaign import write_campaign


class Roster:
    def __init__(self, campaign):
        self.rows = CampaignRows(campaign.rules, campaign.seed, campaign.today)
        self._write(campaign, None)

    def load(self):
        return self._read(self._copy())[1]

    def run(self, verb):
        """Load, use the verb and save, as a command does. If the verb fails, nothing is saved."""
        rows = self._copy()
        as_saved, loaded = self._read(rows)
        changed = verb(loaded)
        self.rows = rows
        self._write(changed, as_saved)
        return loaded, changed

    def type_a_row(self, cells):
        spare = replace(self.rows, year=self.saved_in)
        row = PersonRow(spare.spare_row({}) | cells, row=len(self.rows.characters) + 1)
        self.rows.stored = spare.stored
        self.rows.characters.append(row)

    def shown(self, year=None):
        """Give all that the formulas show in a year, by ID. The engine stands in for them."""
        rows = self._copy()
        rows.year = rows.year if year is None else year
        join_dates(rows)
        look_up_kin(rows)
        engine = rows.dated_engine()
        return {
            id: _as_shown(engine.values(row.inputs))
            | {"title": row.inputs.get(HOLDS), "regent": row.inputs.get(RULED_BY)}
            for id, row in zip(rows.ids(), rows.characters, strict=True)
        }

    def _copy(self):
        self.rows.dated_ruleset  # noqa: B018  # made once, for all the copies
        people = [replace(row, inputs=dict(row.inputs)) for row in self.rows.characters]
        lines = {name: [*getattr(self.rows, name)] for name in ("event_lines", "disaster_lines")}
        return replace(self.rows, characters=people, **lines)

    def _read(self, rows):
        join_dates(rows)
        as_saved, outdated, _ = read_campaign(rows)
        return as_saved, verbs.catch_up(as_saved, typed=as_saved.by_id, touched=outdated)

    def _write(self, campaign, as_saved):
        write_campaign(campaign, self.rows, as_saved)
        self.rows.give_luck()
        part_dates(self.rows)
        for number, row in enumerate(self.rows.characters, 1):
            row.row = number
        self.saved_in = campaign.today


def _as_shown(values):
    return values | {name: values[shown] for name, shown in SHOWN.items()}
