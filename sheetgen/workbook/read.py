"""Reading a workbook back: its ruleset as edited, its settings and its people."""

from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from sheetgen.campaign.calendar.row_dates import join_dates
from sheetgen.campaign.fields.inputs import YEARS
from sheetgen.campaign.fields.roster import is_person
from sheetgen.campaign.households.kin.kindred import Kindred, has_kin
from sheetgen.campaign.households.kin.lookups import mark_all
from sheetgen.campaign.life import CAMPAIGN_YEAR, COMPARE_YEAR, START_YEAR
from sheetgen.campaign.model import Campaign, Character, Progress
from sheetgen.engine.evaluator import Engine
from sheetgen.errors import LossError, SheetgenError
from sheetgen.files import reading, refuse_oversized_archive
from sheetgen.language.values import Number, Value
from sheetgen.ruleset.load import ruleset_from_text
from sheetgen.ruleset.model import Ruleset
from sheetgen.workbook import limits, migrate
from sheetgen.workbook.names import DAYS_AHEAD, LOOK_AHEAD, PICKED, ROSTER_HEADER, WHAT_IF, Names
from sheetgen.workbook.package.archive import as_workbook
from sheetgen.workbook.package.sheet import Row, Sheet
from sheetgen.workbook.roster.hidden_rows import mark_hidden_rows
from sheetgen.workbook.roster.layout import Layout
from sheetgen.workbook.roster.moved_cells import refuse_moved_cells
from sheetgen.workbook.roster.saved_layout import (
    read_layout,
    read_own_columns,
    refuse_deleted_columns,
)
from sheetgen.workbook.roster.saved_rows import RosterRows, read_rows
from sheetgen.workbook.roster.typed_over import settle_typed_over
from sheetgen.workbook.saved_file import SavedFile
from sheetgen.workbook.sheets import calendar, date_cells, record, rules, village_size
from sheetgen.workbook.sheets.record import Record
from sheetgen.workbook.state import BookState


@dataclass
class Book:
    """A workbook as it was read. Only `state` changes afterwards."""

    file: SavedFile
    record: Record
    state: BookState
    layout: Layout
    rows: RosterRows
    rules: Ruleset
    placed: list[Character]  # those that the file holds
    is_filtered: bool
    losses: list[str]

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def campaign(self) -> Campaign:
        return self.state.campaign


def read_workbook(
    path: Path, progress: Progress | None = None, *, allow_loss: bool = False
) -> Book:
    """With `allow_loss`, what was typed over a result is passed over, and listed in `losses`."""
    with reading(path, limits.FILE_BYTES), as_workbook(path):
        refuse_oversized_archive(path, limits.UNPACKED_BYTES)
        book = _book(SavedFile(path), progress)
    if book.losses and not allow_loss:
        raise LossError(
            *(f"{path}, {loss}" for loss in book.losses),
            "Undo that or clear the cell, and type in the row's yellow cells instead.",
        )
    return book


def _book(file: SavedFile, progress: Progress | None) -> Book:
    saved = migrate.upgraded(record.read(file), file)
    as_written = ruleset_from_text(saved.name, saved.ruleset, f"{file.path} (its ruleset)")
    layout, rows = _roster(file, saved)
    ruleset = rules.read(file, as_written)
    settings = _settings(file, ruleset)
    campaign = Campaign(ruleset, saved.seed, 0, settings, progress=progress, as_written=as_written)
    campaign.next_id, campaign.remembered = saved.next_id, saved.remembered
    campaign.calendar = calendar.read(file, saved.names)
    _read_years(file, campaign)
    date_cells.read(file, campaign)
    campaign.characters = [row for row in rows.entries.values() if is_person(row.inputs)]
    campaign.leftovers = [row for row in rows.entries.values() if not is_person(row.inputs)]
    campaign.make_room(0)
    read_own_columns(file, layout, rows, campaign)
    migrate.upgrade_inputs(campaign, saved)
    state = BookState(campaign, as_written)
    refuse_deleted_columns(file, campaign.dated_ruleset, layout, saved)
    state.titles |= {name: area.sheet for name in state.titles if (area := file.find(name))}
    _read_choices(file, state)
    village_size.read(file, campaign)
    if has_kin(campaign):
        join_dates(campaign)  # who is alive may rest on a spelling that only commands read
        mark_all(Kindred(campaign))
    is_filtered = mark_hidden_rows(file, layout, rows, state)
    placed, losses = list(campaign.characters), settle_typed_over(file, layout, rows, saved, state)
    join_dates(campaign)
    return Book(file, saved, state, layout, rows, ruleset, placed, is_filtered, losses)


def _settings(file: SavedFile, ruleset: Ruleset) -> dict[str, Value]:
    fields = ruleset.having("setting")
    spots = {
        f.name: file.column(Names.setting(f.name), f"the setting {f.label}")[0] for f in fields
    }
    settings = {name: spot.value for name, spot in spots.items()}
    verdicts = Engine(ruleset, settings).compile([field.invalid for field in fields])({})
    for field, is_invalid in zip(fields, verdicts, strict=True):
        if is_invalid:
            raise SheetgenError(f"{spots[field.name].place}: {field.complaint.data}")
    return settings


def _roster(file: SavedFile, saved: Record) -> tuple[Layout, RosterRows]:
    header = file.area(ROSTER_HEADER, "the Roster's header")
    reader = file.reader(header.sheet)
    top = file.loaded[header.sheet] = Sheet(reader.root, {})
    rows, first = iter(reader), []
    for number, looks, xml in rows:
        if number > header.top:
            first.append((number, looks, xml))
            break
        top.rows[number] = Row(looks, reader.cells(xml, number))
    layout = read_layout(file, saved, header.sheet, header.top)
    found = read_rows(file, reader, chain(first, rows), layout, saved)
    top.root = reader.root
    refuse_moved_cells(file.path, layout, found, saved)
    return layout, found


def _read_years(file: SavedFile, campaign: Campaign) -> None:
    year, compared = (
        file.column(name, f"the cell {YEARS[name].label}")[0]
        for name in (CAMPAIGN_YEAR, COMPARE_YEAR)
    )
    if file.find(began := Names.setting(START_YEAR)):
        campaign.start_year = file.column(began, "")[0].value
    if not isinstance(year.value, Number):
        eras = " The Calendar sheet tells how, for each era." if campaign.calendar else ""
        raise SheetgenError(f"{year.place}: type the Campaign year here, as a plain number.{eras}")
    campaign.year, campaign.compare_year = year.value, compared.value


def _read_choices(file: SavedFile, state: BookState) -> None:
    if file.find(LOOK_AHEAD):
        state.years_ahead = file.column(LOOK_AHEAD, "")[0].value
    if file.find(DAYS_AHEAD):
        state.days_ahead = file.column(DAYS_AHEAD, "")[0].value
    if file.find(PICKED):
        state.picked = file.column(PICKED, "")[0].value
    names = [field.name for field in state.campaign.ruleset.having("input")]
    spots = file.column(WHAT_IF, "") if file.find(WHAT_IF) else []
    if len(spots) == max(len(names), 2):
        state.what_if = {name: spot.value for name, spot in zip(names, spots, strict=False)}


def work_out_own_formulas(book: Book) -> None:
    """A GM's formulas have no result in a large file that we wrote, or in one from a script."""
    for character in book.placed:
        number = character.row or 0
        for header, column in book.layout.own.items():
            if (cell := book.rows.kept[number].cells.get(column)) and cell.formula:
                character.own[header] = book.file.value_of(cell, book.layout.sheet, number, column)
