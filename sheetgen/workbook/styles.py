"""How the workbook looks. What can be typed in is yellow, framed and blue; results are plain."""

from dataclasses import dataclass, field, replace
from typing import Literal

from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

from sheetgen.ruleset.tree import Kind
from sheetgen.ruleset.values import Format

INK, SLATE, GREY, MIST, RULE = "1F2933", "33415C", "66707D", "EEF1F5", "D9DEE5"
GOLD, CREAM, RED, GREEN = "E9C46A", "FFF9E5", "A4262C", "DDEFE0"
SERIES = ("B23A48", "2A7F62", "D08C1D", "2F5DA8", "7B4B94", "5F6B7A", "1B9AAA", "8C5A2B")

# A cell in a fraction or text format keeps a typed 1/2 from becoming a date.
TEXT = "@"
NUMBER_FORMATS: dict[Format, str] = {
    "number": "General",
    "signed": "+General;-General;0",
    "fraction": "# ?/??",
    "times": '"×"# ?/??',
    "percent": 'General"%"',
    "length": 'General" in"',
    "weight": 'General" lb"',
}


def font(size: float = 11, colour: str = INK, *, bold: bool = False, italic: bool = False) -> Font:
    return Font(name="Calibri", size=size, color=f"FF{colour}", bold=bold, italic=italic)


def fill(colour: str) -> PatternFill:
    return PatternFill("solid", fgColor=f"FF{colour}", bgColor=f"FF{colour}")


def _frame(colour: str) -> Border:
    side = Side("thin", color=f"FF{colour}")
    return Border(left=side, right=side, top=side, bottom=side)


@dataclass(frozen=True)
class Look:
    font: Font = field(default_factory=font)
    fill: PatternFill = field(default_factory=PatternFill)
    border: Border = field(default_factory=Border)
    align: Literal["left", "center", "right"] = "left"
    vertical: Literal["top", "center"] = "center"
    wrap: bool = False
    indent: int = 0
    number_format: str = "General"

    def of(self, kind: Kind, style: Format = "number") -> "Look":
        if kind is Kind.TEXT:
            return self
        return replace(self, align="center", number_format=NUMBER_FORMATS[style])

    def apply(self, cell: Cell) -> None:
        cell.font, cell.fill, cell.border = self.font, self.fill, self.border
        cell.alignment = Alignment(
            horizontal=self.align, vertical=self.vertical, wrap_text=self.wrap, indent=self.indent
        )
        cell.number_format = self.number_format


PLAIN = Look()
TITLE = Look(font(20, SLATE, bold=True))
SECTION = Look(font(13, SLATE, bold=True))
LABEL = Look(font(bold=True))
PROSE = Look(vertical="top", wrap=True)
HINT = Look(font(10, GREY, italic=True))
WARNING = Look(font(11, RED, bold=True))
HEADER = Look(font(10, "FFFFFF", bold=True), fill(SLATE), _frame(SLATE), wrap=True)
INPUT_HEADER = Look(font(10, bold=True), fill(GOLD), _frame("D4AF55"), wrap=True)
QUIET_HEADER = Look(font(9, GREY), fill(MIST), _frame(RULE), "center", wrap=True)
RESULT = Look(border=Border(bottom=Side("thin", color=f"FF{RULE}")))
TOTAL = replace(RESULT, font=font(bold=True), fill=fill(MIST))
INPUT = Look(font(11, "1A3E8C"), fill(CREAM), _frame("E8DDB5"), number_format=TEXT)
YEAR = replace(INPUT.of(Kind.NUMBER), font=font(14, "1A3E8C", bold=True))
