"""Which of a file's tables list characters, and which of their rows are characters."""

import re
from pathlib import Path

from sheetgen.errors import SheetgenError, suggest
from sheetgen.roster.importing.columns import Layout, describe, lay_out, refuse_doubtful
from sheetgen.roster.importing.formats import read_grids
from sheetgen.roster.importing.grids import Row
from sheetgen.roster.importing.headers import Headers, Scores
from sheetgen.roster.importing.quantities import units_of
from sheetgen.roster.importing.report import Report
from sheetgen.roster.importing.tables import Table, tables_in
from sheetgen.roster.importing.text import folded, quoted
from sheetgen.roster.importing.words import words

# "# Docks", "Docks:", "--- Docks ---", "**Docks**", a code fence, or a whole sentence.
_SET_OFF = re.compile(r"#.*|.*:|([-=*_~]).*\1|```.*|(?:\S++ ){3,}\S+[.!?]", re.DOTALL)


def find_rosters(
    path: Path, headers: Headers, scores: Scores | None, report: Report
) -> list[Layout]:
    grids = read_grids(path, report.notes)
    tables = [table for grid in grids for table in tables_in(grid, headers.is_known)]
    if not any(table.rows for table in tables):
        raise SheetgenError(
            f"{path} has no table with characters in it. It needs a header row, such as "
            "Name, Age, and under that a row for each character."
        )
    tables = [table for table in tables if table.rows]
    _refuse_unused(path, tables, headers)
    likeness = [_likeness(table, headers) for table in tables]
    layouts = []
    for table, like in zip(tables, likeness, strict=True):
        if like < max(likeness):
            report.note(f"{table.place}: the table there does not list characters. Left it out.")
            continue
        table.refuse_overlong_rows()
        layouts.append(layout := lay_out(table, headers, scores))
        refuse_doubtful(layout, headers)
        for note in describe(layout, headers):
            report.note(note)
        for row in table.titles:
            report.tally("Left out, above the header", table.source, row.number, _start_of(row))
    _refuse_copies(layouts)
    return layouts


def _likeness(table: Table, headers: Headers) -> tuple[bool, bool]:
    """Shops and treasures have names too, but no age or race."""
    meanings = (headers.meaning(header, exported=False) for header in table.headers().values())
    fields = {meaning.field.name for meaning in meanings if meaning}
    personal = {"age", "born", "aged", headers.ruleset.group_by}
    return not fields.isdisjoint(personal), "name" in fields


def _refuse_unused(path: Path, tables: list[Table], headers: Headers) -> None:
    present = {folded(header): header for table in tables for header in table.headers().values()}
    for header in headers.told:
        if header not in present:
            raise SheetgenError(
                f'--column: {path} has no column "{header}". {suggest(header, present.values())}'
            )


def _refuse_copies(layouts: list[Layout]) -> None:
    """Last year's sheet beside this year's would put everyone in twice."""
    seen: set[str] = set()
    for layout in layouts:
        index = layout.by_field["name"].index
        names = {row.cell(index) for row in layout.table.rows} - {""}
        if 2 * len(names & seen) > len(names):
            raise SheetgenError(
                f"{layout.table.place}: most people in this table, such as "
                f"{quoted(min(names & seen))}, are in an earlier one too. Hide or delete one of "
                "them, or copy the one that you want to a file of its own."
            )
        seen |= names


def character_rows(layout: Layout, report: Report) -> list[Row]:
    """Without headings, totals and remarks, which are reported."""
    table, name_index = layout.table, layout.by_field["name"].index
    names = [row.cell(name_index) for row in table.rows if sum(map(bool, row.cells)) > 1]
    # Where every name is bold or in capitals, that marks no heading.
    marks_headings = 2 * sum(map(_is_set_off, names)) <= len(names)
    rows = []
    for row in table.rows:
        name, filled = row.cell(name_index), [cell for cell in row.cells if cell]
        if len(filled) == 1 and marks_headings and _is_set_off(filled[0]):
            why = "Left out, as a heading or remark"
        elif _is_total(filled):
            why = "Left out, as a total"
        elif not name and not _has_entries(row, layout):
            why = "Left out, with no name or age"
        else:
            rows.append(row)
            if len(filled) == 1 and names:
                why = "Taken for a character, with only a name (a heading goes in capitals)"
            elif not name:
                why = "Taken for a character, with no name"
            else:
                continue
        report.tally(why, table.source, row.number, _start_of(row))
    return rows


def _is_set_off(text: str) -> bool:
    return text.isupper() or _SET_OFF.fullmatch(text) is not None


def _is_total(filled: list[str]) -> bool:
    labels = [cell for cell in filled if any(map(str.isalpha, cell))]
    return len(labels) == 1 < len(filled) and folded(labels[0]).rstrip(":") in words().totals


def _has_entries(row: Row, layout: Layout) -> bool:
    """A row of units under the header has none."""
    units = {unit for measure in words().units for unit in units_of(measure)}
    cells = (folded(row.cell(c.index)).strip("()[]") for c in layout.by_field.values())
    return not all(words().says_nothing(cell) or cell in units for cell in cells)


def _start_of(row: Row) -> str:
    return next(filter(None, row.cells))
