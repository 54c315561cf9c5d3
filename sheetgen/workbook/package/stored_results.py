"""Results are stored for previews. This keeps LibreOffice from building on them.

It ignores fullCalcOnLoad, and trusts some results but never an empty one. In 7.4, a shared formula
whose result is empty passes no change on until something has read it, so a trusted result that
rests on it goes stale. With none trusted, each cell is worked out when it is first needed.
"""

from sheetgen.workbook.package import markup
from sheetgen.workbook.package.archive import Package
from sheetgen.workbook.package.sheet import Cell

FIRST_LONE_INDEX = 40_000  # past those of the formulas that are filled down: two for each column
_WRITER = "sheetgen"


def sign(package: Package) -> None:
    """Name sheetgen as the file's writer. Under Excel's name, stored texts would be trusted."""
    if (part := package.linked("", "extended-properties")) and part in package.parts:
        properties = package.tree(part)
        markup.remove(properties, "AppVersion")
        for writer in properties.iterfind("Application"):
            writer.text = _WRITER


def is_signed(package: Package) -> bool:
    """Whether sheetgen, and no spreadsheet program, was the last to save the file."""
    part = package.linked("", "extended-properties")
    if part is None or part not in package.parts:
        return False
    return package.tree(part).findtext("Application") == _WRITER


def shared_with_itself(cell: Cell, address: str, index: int) -> Cell:
    """Make a formula a shared one, so that its stored number is not trusted.

    This is only for our own formulas, which reach other sheets by defined names. Excel allows no
    sheet, table or array constant in a shared formula.
    """
    return cell._replace(formula_marks=f' t="shared" si="{index}"', array=address)
