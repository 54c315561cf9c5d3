"""A hidden sheet that makes the workbook a save file, and tells what in it is ours."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

from openpyxl import Workbook
from pydantic import TypeAdapter, ValidationError

from sheetgen.campaign.model import RECORD_SHEET
from sheetgen.errors import SheetgenError
from sheetgen.language.tree import Lookup
from sheetgen.ruleset.model import Ruleset
from sheetgen.workbook.drawing.canvas import Canvas
from sheetgen.workbook.names import Names
from sheetgen.workbook.package.references import digest
from sheetgen.workbook.saved_file import SavedFile

FORMAT = 3
CHART = "sheetgen chart"  # how the name of a chart of ours starts
_CHUNK = 8_000
_FENCE = "|"  # keeps a program from trimming a chunk, or reading it as a number


@dataclass(frozen=True)
class Drawn:
    """What we put on one sheet. It goes by content, since the GM may move cells about."""

    names: list[str]  # which lead to the sheet if it is renamed
    hidden: bool = False
    digests: list[str] = field(default_factory=list)
    title: str = ""  # as it was saved
    rules: list[str] = field(default_factory=list)  # digests of the parts of our rules for typing

    def has(self, content: str) -> bool:
        """A text, or a formula with its equals sign."""
        return digest(content) in self.digests

    def has_rule(self, title: str, choices: str) -> bool:
        """For what may be typed in a cell."""
        return self.has(f"{title}{choices}")

    def has_chart(self, name: str) -> bool:
        return name.startswith(CHART)


@dataclass(frozen=True)
class Record:
    name: str
    seed: str
    next_id: int
    ruleset: str
    format: int = FORMAT
    remembered: dict[str, Any] = field(default_factory=dict)  # the campaign's own entries
    inputs: list[str] = field(default_factory=list)  # the keys of Roster columns
    formulas: dict[str, str] = field(default_factory=dict)  # a digest for each other key
    working: list[str] = field(default_factory=list)
    keys: dict[int, str] = field(default_factory=dict)  # in place of those in the keys' row
    top_rows: int = 0  # from the Roster's keys down to its header
    names: list[str] = field(default_factory=list)
    sheets: dict[str, Drawn] = field(default_factory=dict)  # by the title that we gave
    inks: list[str] = field(default_factory=list)  # the colours that we used


def draw(workbook: Workbook, ruleset: Ruleset, names: Names) -> Canvas:
    """Formulas and drop-downs need the choices in cells, though they are no rules to edit."""
    canvas = Canvas.new(workbook, RECORD_SHEET, hidden=True)
    lists = (table for table in ruleset.tables.values() if table.is_choice_list)
    for column, table in enumerate(lists, 4):
        for row, choice in enumerate(table.rows, 1):
            canvas.write(row, column, choice)
        canvas.name_list(names.rule(Lookup(table.name, None)), 1, column, len(table.rows))
    return canvas


def write(canvas: Canvas, record: Record) -> None:
    text = json.dumps({k: v for k, v in asdict(record).items() if k not in ("format", "keys")})
    canvas.write(1, 1, "format")
    canvas.write(1, 2, str(record.format))
    canvas.write(1, 3, "sheetgen reads this sheet. Leave it as it is.")
    for row, start in enumerate(range(0, len(text), _CHUNK), 2):
        canvas.write(row, 1, "record")
        canvas.write(row, 2, f"{_FENCE}{text[start : start + _CHUNK]}{_FENCE}")


def read(file: SavedFile) -> Record:
    rows = sorted(file.sheet(RECORD_SHEET).rows) if RECORD_SHEET in file.parts else []
    entries = [[str(file.value(RECORD_SHEET, row, column)) for column in (1, 2)] for row in rows]
    version = next((text for label, text in entries if label == "format"), None)
    if version is None:
        raise SheetgenError(
            f"{file.path} was not made by sheetgen, or it is a copy for players.",
            remedy="To bring in a table of characters, run: "
            f'sheetgen roster RULESET "{file.path}" -o campaign.xlsx',
        )
    if version.isdecimal() and int(version) > FORMAT:
        raise SheetgenError(
            f"{file.path} has format {version}, which is newer than this sheetgen knows "
            f"(format {FORMAT}). Install the latest sheetgen."
        )
    try:
        said = json.loads("".join(text[1:-1] for label, text in entries if label == "record"))
        return TypeAdapter(Record).validate_python({**said, "format": version})
    except (json.JSONDecodeError, TypeError, ValidationError) as error:
        raise SheetgenError(
            f'{file.path}: the hidden sheet "{RECORD_SHEET}" has been changed. '
            "Undo that, or go back to an earlier copy."
        ) from error
