"""Our sheets as a package. openpyxl writes them, and this adds what it cannot.

It stores no result beside a formula, so previews and Protected View would show empty cells, and it
is too slow for a large sheet, whose rows are therefore streamed into the file.
"""

import errno
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.writer.excel import ExcelWriter

from sheetgen.language.values import Value
from sheetgen.workbook.cells import with_result
from sheetgen.workbook.drawing.streamed_rows import StreamedRows
from sheetgen.workbook.package import markup
from sheetgen.workbook.package.archive import Package
from sheetgen.workbook.package.references import Span, address
from sheetgen.workbook.package.sheet import ORDER, Sheet, SheetReader
from sheetgen.workbook.package.stored_results import FIRST_LONE_INDEX, shared_with_itself, sign

Results = dict[tuple[int, int], Value]  # by row and column
_EPOCH = datetime(2000, 1, 1)  # instead of the time, so that the same inputs give the same bytes
_ONLY_SPACES = re.compile(r"<is><t>(\s+)</t></is>")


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
        return sheet.xml(stream.xml if stream else ())

    def save(self, path: Path) -> None:
        for title, part in self.package.sheets.items():
            self.package.put(part, self.pieces(title))
        sign(self.package)
        self.package.save(path)


def new_file_of(
    workbook: Workbook, results: Mapping[str, Results], streams: Iterable[StreamedRows] = ()
) -> NewFile:
    workbook.properties.created = workbook.properties.modified = _EPOCH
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
    for sheet in sheets.values():
        _preserve_spaces(sheet)
    for title, stored in results.items():
        _store_results(sheets[title], stored)
    by_sheet = {stream.sheet: stream for stream in streams}
    for title, stream in by_sheet.items():
        sheets[title].rows = {n: row for n, row in sheets[title].rows.items() if n < stream.first}
    return NewFile(package, sheets, by_sheet)


def _preserve_spaces(sheet: Sheet) -> None:
    """Mark each text of nothing but spaces, or Excel drops it. openpyxl does so only with lxml."""
    for (row, column), cell in sheet.cells.items():
        if spaces := _ONLY_SPACES.fullmatch(cell.content):
            content = f'<is><t xml:space="preserve">{spaces[1]}</t></is>'
            sheet.put(row, column, cell._replace(content=content))


def _store_results(sheet: Sheet, results: Results) -> None:
    for index, ((row, column), result) in enumerate(results.items(), FIRST_LONE_INDEX):
        cell = with_result(sheet.rows[row].cells[column], result)
        if cell.kind == "n":
            cell = shared_with_itself(cell, address(row, column), index)
        sheet.put(row, column, cell)
