"""build, verify and check."""

from pathlib import Path
from typing import Any

import click

import sheetgen
from sheetgen.cli.common import (
    PATH,
    counted,
    echo,
    example,
    force_option,
    paper_option,
    progress_bar,
    say,
)

_DIFFERENCES_SHOWN = 25


@click.command(epilog=example("sheetgen build d20"))
@click.argument("rulesets", nargs=-1, metavar="[RULESET]...")
@click.option(
    "-o", "--out", "folder", type=PATH, default="output", show_default=True, help="The folder."
)
@paper_option
@force_option
def build(**arguments: Any) -> None:
    """Make a game's workbook, cards, handout and GM screen.

    With no RULESET, it makes those of every built-in game.
    """
    with progress_bar() as progress:
        built = sheetgen.build(**arguments, progress=progress)
    say(*built.notes)
    echo(*map(str, built.paths))


@click.command(epilog=example("sheetgen verify village.xlsx --with libreoffice"))
@click.argument("book", type=PATH, metavar="BOOK.xlsx")
@click.option(
    "--with",
    "program",
    type=click.Choice(["ironcalc", "libreoffice"], case_sensitive=False),
    default="ironcalc",
    show_default=True,
    help="What recalculates it. IronCalc comes with sheetgen.",
)
def verify(book: Path, program: str) -> None:
    """Recalculate a workbook, and compare every formula with the rules."""
    with progress_bar():
        verdict = sheetgen.verify(book, program)
    echo(*map(str, verdict.differences[:_DIFFERENCES_SHOWN]))
    if verdict.wrong:
        raise sheetgen.SheetgenError(
            f"{book}: {verdict.wrong:,} of {verdict.cells:,} cells differ from the rules. "
            f'To put the formulas back, run: sheetgen export "{book}" --allow-loss -o mended.xlsx'
        )
    people = counted(verdict.characters, "character")
    echo(f"{book}: all {verdict.cells:,} cells agree with the rules ({people}, {program}).")


@click.command(epilog=example("sheetgen check my-world.yaml"))
@click.argument("ruleset")
def check(ruleset: str) -> None:
    """Find every fault in a ruleset, and run its examples."""
    checked = sheetgen.check(ruleset)
    say(*checked.notes)
    echo(
        f"{checked.name} has no faults. {counted(checked.examples, 'example')} passed, and "
        f"{checked.cells:,} formula cells agree with the engine."
    )
