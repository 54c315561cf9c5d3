"""The proof that a workbook's formulas equal the engine."""

from pathlib import Path
from tempfile import TemporaryDirectory

from sheetgen.api.arguments import PathLike
from sheetgen.errors import SheetgenError, suggest
from sheetgen.workbook import load, save
from sheetgen.workbook.book import Book
from sheetgen.workbook.programs.installed import choose_program
from sheetgen.workbook.read import read_workbook
from sheetgen.workbook.roster.column_order import has_todays_formulas
from sheetgen.workbook.verify import PROGRAMS, Verdict, compare, recalculated


def verify(book: PathLike, program: str | None = None) -> Verdict:
    """Recalculate a workbook and compare each formula of ours with the engine.

    Unless `program` names one, IronCalc does it, or LibreOffice where IronCalc is not installed.
    """
    if program is not None and program not in PROGRAMS:
        raise SheetgenError(f'"{program}" cannot recalculate. {suggest(program, PROGRAMS)}')
    program = choose_program(program)
    opened = read_workbook(Path(book), allow_loss=True)
    if opened.losses or has_todays_formulas(opened.state, opened):
        return _verdict(opened, program)
    # Another release wrote its formulas, so those that any command would give it are proved.
    with TemporaryDirectory(prefix="sheetgen-") as folder:
        loaded, path = load(opened.path), Path(folder, opened.path.name)
        save(loaded.campaign, path, into=loaded)
        return _verdict(read_workbook(path), program)


def _verdict(book: Book, program: str) -> Verdict:
    with recalculated(book.path, program) as sheets:
        return compare(book, sheets)
