"""The command verify."""

from pathlib import Path

import click

import sheetgen
from sheetgen.cli.options import book_argument, example
from sheetgen.cli.terminal import counted, echo, progress_bar

_DIFFERENCES_SHOWN = 25


@click.command(epilog=example("sheetgen verify village.xlsx --with libreoffice"))
@book_argument
@click.option(
    "--with",
    "program",
    type=click.Choice(["ironcalc", "libreoffice"], case_sensitive=False),
    help="What recalculates it. The default is IronCalc if it is installed, or else LibreOffice.",
)
def verify(book: Path, program: str | None) -> None:
    """Recalculate a workbook, and compare every formula with the rules."""
    # Imported here so that --help does not wait for the workbook's libraries.
    from sheetgen.workbook.programs.installed import choose_program

    program = choose_program(program)
    with progress_bar():
        verdict = sheetgen.verify(book, program)
    echo(*map(str, verdict.differences[:_DIFFERENCES_SHOWN]))
    if verdict.wrong:
        raise sheetgen.SheetgenError(
            f"{book}: {verdict.wrong:,} of {verdict.cells:,} cells differ from the rules.",
            remedy="To put the formulas back, run: "
            f'sheetgen export "{book}" --allow-loss -o mended.xlsx',
        )
    people = counted(verdict.characters, "character")
    echo(f"{book}: all {verdict.cells:,} cells agree with the rules ({people}, {program}).")
