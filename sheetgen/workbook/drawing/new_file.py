"""Our sheets as a package. openpyxl writes all but their cells, which are added here.

It stores no result beside a formula, so previews and Protected View would show empty cells, and it
is too slow for a large sheet, whose rows are therefore streamed into the file.
"""

import errno
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from sheetgen.language.values import Value
from sheetgen.workbook.cells import with_result
from sheetgen.workbook.drawing.streamed_rows import StreamedRows
from sheetgen.workbook.package import markup
from sheetgen.workbook.package.archive import Package
from sheetgen.workbook.package.references import Span, address
from sheetgen.workbook.package.sheet import ORDER, Cell, Row, Sheet, SheetReader
from sheetgen.workbook.package.stored_results import FIRST_LONE_INDEX, shared_with_itself, sign

Results = dict[tuple[int, int], Value]  # by row and column
_EPOCH = datetime(2000, 1, 1)  # instead of the time, so that the same inputs give the same bytes


@dataclass
class NewFile:
    package: Package
    sheets: dict[str, Sheet]
    streams: dict[str, StreamedRows]

    def pieces(self, title: str) -> Iterator[str]:
        sheet, stream = self.sheets[title], self.streams.get(title)
        bottom = max([1, *sheet.rows, stream.last if stream else 1])
        right = max([1, *(column for _, column in sheet.cells), stream.width if stream else 1])
        markup.child(sheet.root, "dimension", ORDER).set("ref", str(Span(1, 1, bottom, right)))
        if stream and stream.is_block:
            above = {n: row for n, row in sheet.rows.items() if n < stream.first}
            return Sheet(sheet.root, above).xml(_with_own_cells(stream, sheet.rows))
        return sheet.xml(stream.xml if stream else ())

    def save(self, path: Path) -> None:
        for title, part in self.package.sheets.items():
            self.package.put(part, self.pieces(title))
        sign(self.package)
        self.package.save(path)


def _with_own_cells(stream: StreamedRows, rows: Mapping[int, Row]) -> Iterator[str]:
    """Give a block's rows, with the GM's cells to the right of it and below it."""
    for number, xml in enumerate(stream.xml, stream.first):
        if row := rows.get(number):
            beside = {column: cell for column, cell in row.cells.items() if column > stream.width}
            start, _, theirs = Row(row.looks, beside).xml(number).partition(">")
            yield f"{start}>{xml.partition('>')[2].removesuffix('</row>')}{theirs}"
        else:
            yield xml
    yield from (row.xml(number) for number, row in sorted(rows.items()) if number > stream.last)


def new_file_of(
    workbook: Workbook, results: Mapping[str, Results], streams: Iterable[StreamedRows] = ()
) -> NewFile:
    """Turn a drawn workbook into a package. That leaves the workbook's sheets without cells."""
    workbook.properties.created = workbook.properties.modified = _EPOCH
    cells = {sheet.title: _take_cells(sheet) for sheet in workbook.worksheets}
    plain = BytesIO()
    try:
        with ZipFile(plain, "w") as archive:
            ExcelWriter(workbook, archive).save()
    except Exception as error:
        # openpyxl drafts each sheet in a temporary file, through lxml wherever that is installed.
        if type(error).__name__ != "SerialisationError":
            raise
        raise OSError(errno.EIO, f"the folder for temporary files failed ({error})") from error
    package = Package(plain)
    sheets = {t: SheetReader(package.blocks(part)).sheet() for t, part in package.sheets.items()}
    for title, sheet in sheets.items():
        for number, row in cells[title].items():
            sheet.rows.setdefault(number, Row()).cells = row
        sheet.rows = dict(sorted(sheet.rows.items()))
    for title, stored in results.items():
        _store_results(sheets[title], stored)
    by_sheet = {stream.sheet: stream for stream in streams}
    for title, stream in by_sheet.items():
        sheets[title].rows = {n: row for n, row in sheets[title].rows.items() if n < stream.first}
        if stream.is_block:
            sheets[title].block = Span(stream.first, 1, stream.last, stream.width)
    return NewFile(package, sheets, by_sheet)


def _take_cells(sheet: Worksheet) -> dict[int, dict[int, Cell]]:
    """Take the cells off a drawn sheet, by row and column. openpyxl is slow to write them."""
    drawn = sheet._cells
    rows: dict[int, dict[int, Cell]] = {}
    for (row, column), cell in sorted(drawn.items()):
        cells = rows.setdefault(row, {})
        if cell.value is not None or cell.has_style:
            style = str(cell.style_id) if cell.has_style else "0"
            cells[column] = _as_saved(cell.value, style, is_formula=cell.data_type == "f")
    drawn.clear()
    return rows


def _as_saved(content: object, style: str, *, is_formula: bool) -> Cell:
    if content is None or content == "":
        return Cell(style)
    if not isinstance(content, str):
        return Cell(style, content=f"<v>{content:.16g}</v>")
    if is_formula:
        return Cell(style, formula=content.removeprefix("="))
    spaces = "" if content.strip() == content else ' xml:space="preserve"'
    return Cell(style, "inlineStr", f"<is><t{spaces}>{markup.escape(content)}</t></is>")


def _store_results(sheet: Sheet, results: Results) -> None:
    for index, ((row, column), result) in enumerate(results.items(), FIRST_LONE_INDEX):
        cell = with_result(sheet.rows[row].cells[column], result)
        if cell.kind == "n":
            cell = shared_with_itself(cell, address(row, column), index)
        sheet.put(row, column, cell)
