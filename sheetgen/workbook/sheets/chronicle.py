"""Chronicle: what has happened to whom. Each command adds its lines below the last."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple
from xml.etree.ElementTree import Element

from openpyxl import Workbook
from openpyxl.utils import column_index_from_string

from sheetgen.campaign.calendar import Calendar
from sheetgen.campaign.calendar.view_dates import day_of, year_of
from sheetgen.campaign.model import ChronicleLine
from sheetgen.errors import SheetgenError
from sheetgen.language.values import Value
from sheetgen.workbook import limits
from sheetgen.workbook.cells import text_cell
from sheetgen.workbook.drawing import styles
from sheetgen.workbook.drawing.canvas import Canvas
from sheetgen.workbook.drawing.streamed_rows import plain_rows, rows_xml
from sheetgen.workbook.drawing.styles import Look
from sheetgen.workbook.names import Area
from sheetgen.workbook.package import attachments, markup
from sheetgen.workbook.package.new_column import NewColumn
from sheetgen.workbook.package.references import address, span_of, target_of
from sheetgen.workbook.package.sheet import Row, Sheet, SheetReader, column_looks, set_column_looks
from sheetgen.workbook.saved_file import SavedFile
from sheetgen.workbook.sheets.eras import renumbers_years, year_width

_HEADER = "sheetgen_chronicle_header"
_WIDTHS = {"Year": 9, "ID": 8, "Name": 24, "What happened": 50, "Before": 46, "After": 46}
_NUMBER = replace(styles.RESULT, align="center")
_TOP = 4
_ADDRESS = re.compile(r'<c r="([A-Z]+)\d+')
_FILLED = re.compile("<(v|is|f)[ >]")


class WrittenLine(NamedTuple):
    """A line with its year as it is written."""

    year: str
    id: Value
    name: str
    what: str
    before: str
    after: str


def _widths(calendar: Calendar | None) -> dict[str, int]:
    if not calendar:
        return _WIDTHS
    year = {"Year": year_width(calendar) if renumbers_years(calendar) else _WIDTHS["Year"]}
    return year | {"Date": max(len(m.name) for m in calendar.months) + 14} | _WIDTHS | year


def looks_of(calendar: Calendar | None) -> list[Look]:
    return [_NUMBER if label in ("Year", "ID") else styles.RESULT for label in _widths(calendar)]


def _rows(lines: Sequence[ChronicleLine], calendar: Calendar | None) -> Iterator[tuple[Value, ...]]:
    in_words = renumbers_years(calendar)
    for year, *rest in lines:
        if calendar:
            day = calendar.first_day_from(year)
            yield year_of(day, calendar) if in_words else day // 1, day_of(day, calendar), *rest
        else:
            yield year // 1, *rest


def is_in(file: SavedFile) -> bool:
    return bool(file.find(_HEADER))


def draw(workbook: Workbook, lines: Sequence[ChronicleLine], calendar: Calendar | None) -> Canvas:
    canvas, widths = Canvas.new(workbook, "Chronicle"), _widths(calendar)
    canvas.widths(*widths.values())
    canvas.heading("Chronicle", "Time skips and events, oldest first. It tells secrets.")
    for column, (label, look) in enumerate(zip(widths, looks_of(calendar), strict=True), 1):
        canvas.put(_TOP, column, label, replace(styles.HEADER, align=look.align))
    canvas.name(_HEADER, _TOP, 1, _TOP, len(widths))
    canvas.sheet.freeze_panes = f"A{_TOP + 1}"
    canvas.sheet.print_title_rows = f"{_TOP}:{_TOP}"
    canvas.set_up_printing(landscape=True)
    canvas.mark_as_gms_copy()
    canvas.filter_rows(_TOP, _last_row(_TOP, lines, "Chronicle"), len(widths))
    looks = {column: canvas.style_id(look) for column, look in enumerate(looks_of(calendar), 1)}
    canvas.stream = plain_rows(canvas.sheet, _TOP + 1, len(lines), looks, _rows(lines, calendar))
    return canvas


def room_for_dates(file: SavedFile, calendar: Calendar | None) -> dict[str, NewColumn]:
    """A chronicle that began without a calendar gains Date beside Year. By the sheet's title."""
    if not calendar or not (area := file.find(_HEADER)):
        return {}
    reader = file.reader(area.sheet)
    cells = next((reader.cells(xml, n) for n, _, xml in reader if n == area.top), {})
    found = {file.content(cell): column for column, cell in cells.items() if cell.content}
    is_wanted = "Year" in found and "Date" not in found
    return {area.sheet: NewColumn(found["Year"] + 1)} if is_wanted else {}


def append(
    file: SavedFile,
    lines: Sequence[ChronicleLine],
    looks: Sequence[int],
    calendar: Calendar | None,
    room: Mapping[str, NewColumn],
) -> None:
    """To the saved sheet, whose rows stay as they are. Formulas allow for `room` already."""
    area, package = file.area(_HEADER, "the Chronicle's header"), file.package
    part = file.parts[area.sheet]
    reader = SheetReader(package.parts[part] or package.blocks(part))
    saved = {number: (marks, xml) for number, marks, xml in reader}
    end = max([area.top, *(number for number, (_, xml) in saved.items() if _FILLED.search(xml))])
    if dates := room.get(area.sheet):
        saved = {n: (m, _moved(xml, n, dates)) for n, (m, xml) in saved.items()}
        columns_now = {dates.moved(c): look for c, look in column_looks(reader.root).items()}
        set_column_looks(reader.root, columns_now)
        attachments.move_comments(package, part, dates)
        attachments.move_drawings(package, part, dates)
        for table in attachments.tables(package, part):
            _widen(table, dates)
    marks, xml = saved.get(area.top, ("", ""))
    header = Row(marks, reader.cells(xml, area.top))
    found = {file.content(cell): column for column, cell in header.cells.items() if cell.content}
    # The GM may have moved a column, or deleted it.
    for label in (label for label in _widths(calendar) if label not in found):
        style = header.cells[min(header.cells)].style if header.cells else "0"
        found[label] = dates.at if dates and label == "Date" else max(found.values(), default=0) + 1
        header.cells[found[label]] = text_cell(label, style)
        wide = {"width": str(_widths(calendar)[label]), "customWidth": "1"}
        set_column_looks(reader.root, column_looks(reader.root) | {found[label]: wide})
    last = _last_row(end, lines, area.sheet)
    markup.remove(reader.root, "dimension")
    for root in (reader.root, *attachments.tables(package, part)):
        for element in (root, *root.iterfind("autoFilter")):
            if (span := span_of(element.get("ref", ""))) and span.top == area.top:
                element.set("ref", str(span._replace(bottom=last)))
    for name in package.workbook.iterfind("*/definedName[@name='_xlnm._FilterDatabase']"):
        if (target := target_of(name.text or "")) and target[0] == area.sheet:
            name.text = str(Area(area.sheet, *target[1]._replace(bottom=last)))
    old = (
        header.xml(number) if number == area.top else f'<row r="{number}"{marks}>{xml}</row>'
        for number, (marks, xml) in sorted({area.top: ("", ""), **saved}.items())
        if number <= end
    )
    columns = dict(zip(map(found.__getitem__, _widths(calendar)), looks, strict=True))
    new = rows_xml(end + 1, columns, _rows(lines, calendar))
    package.put(part, Sheet(reader.root, {}).xml(chain(old, new)))


def _moved(xml: str, row: int, new: NewColumn) -> str:
    return _ADDRESS.sub(
        lambda cell: f'<c r="{address(row, new.moved(column_index_from_string(cell[1])))}', xml
    )


def _widen(table: Element, dates: NewColumn) -> None:
    if span := span_of(table.get("ref", "")):
        listed = enumerate(table.iter("tableColumn"), span.left)
        names = {dates.moved(at): column.get("name", "") for at, column in listed}
        span = dates.span(span)
        headers = [names.get(at, "Date") for at in range(span.left, span.right + 1)]
        attachments.fit_table(table, span, list(names), headers)


def _last_row(end: int, lines: Sequence[ChronicleLine], title: str) -> int:
    if end + len(lines) > limits.ROWS:
        raise SheetgenError(
            f"The chronicle would be longer than a sheet's {limits.ROWS:,} rows. "
            f"Delete the sheet {title} first, or pass fewer years."
        )
    return end + len(lines)


def read(file: SavedFile, calendar: Calendar | None) -> list[WrittenLine]:
    """By the headers, since the GM may have moved or deleted a column."""
    if not (area := file.find(_HEADER)):
        return []
    rows = list(file.rows(area.sheet))[area.top - 1 :]
    records = (dict(zip(rows[0], row, strict=False)) for row in rows[1:])
    return [
        WrittenLine(
            year_of(int(year // 1), calendar) if isinstance(year, float) else str(year),
            int(record["ID"]) if isinstance(record.get("ID"), float) else None,
            *(str(record.get(label, "")) for label in ("Name", "What happened", "Before", "After")),
        )
        for record in records
        if isinstance(year := record.get("Year"), float) or (year and record.get("Name"))
    ]
