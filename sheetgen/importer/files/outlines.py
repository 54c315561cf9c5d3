"""What calamine does not tell of a sheet: hidden rows, far cells, and merged ones in an .ods."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from typing import IO
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile, is_zipfile

from openpyxl.utils import coordinate_to_tuple

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
MergedCells = tuple[tuple[int, int], tuple[int, int]]  # two corners, from 0, as calamine has them


@dataclass
class Outline:
    hidden_rows: set[int] = field(default_factory=set)
    cells: int = 0
    merged: list[MergedCells] = field(default_factory=list)
    lowest: tuple[int, int] = (0, 0)  # row and column
    rightmost: tuple[int, int] = (0, 0)

    def add(self, row: int, column: int, cells: int = 1) -> None:
        self.cells += cells
        self.lowest = max(self.lowest, (row, column))
        if column > self.rightmost[1]:
            self.rightmost = row, column


def outlines_of(content: bytes) -> dict[str, Outline]:
    """Outline each sheet, by its name."""
    if not is_zipfile(BytesIO(content)):
        return {}
    with ZipFile(BytesIO(content)) as archive:
        if "content.xml" in archive.namelist():
            return dict(_ods(archive.open("content.xml")))
        links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        parts = {link.get("Id"): link.attrib["Target"] for link in links}
        outlines = {}
        for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
            part = parts[next(value for key, value in sheet.items() if key.endswith("}id"))]
            name = part[1:] if part.startswith("/") else f"xl/{part}"
            outlines[sheet.attrib["name"]] = _xlsx(archive.open(name))
        return outlines


def _xlsx(part: IO[bytes]) -> Outline:
    outline, number = Outline(), 0
    for _, row in iterparse(part):
        if row.tag.endswith("}row"):
            number = int(row.get("r", number + 1))
            if filled := [(index, cell) for index, cell in enumerate(row, 1) if len(cell)]:
                index, last = filled[-1]
                place = coordinate_to_tuple(last.attrib["r"]) if last.get("r") else (number, index)
                outline.add(*place, len(filled))
                if row.get("hidden") in ("1", "true"):
                    outline.hidden_rows.add(number)
            row.clear()
    return outline


def _ods(part: IO[bytes]) -> Iterator[tuple[str, Outline]]:
    outline, number = Outline(), 0
    for _, element in iterparse(part):
        if element.tag == f"{_TABLE}table":
            yield element.attrib[f"{_TABLE}name"], outline
            outline, number = Outline(), 0
        elif element.tag == f"{_TABLE}table-row":
            first, number, column = number + 1, number + _repeats(element, "rows"), 0
            for cell in element:
                column += _repeats(cell, "columns")
                if len(cell):
                    outline.add(number, column)
                    if (rows := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                        top, left = number - 1, column - 1
                        outline.merged.append(((top, left), (top + rows - 1, left)))
            if (
                outline.lowest[0] == number
                and element.get(f"{_TABLE}visibility", "visible") != "visible"
            ):
                outline.hidden_rows.update(range(first, min(number, first + 2**20) + 1))
            element.clear()


def _repeats(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}-repeated", 1))
