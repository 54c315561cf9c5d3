"""The commands place and house."""

from typing import Any

import click

import sheetgen
from sheetgen.cli.campaigns.newcomers import MORTALITY
from sheetgen.cli.campaigns.output import output_options, report
from sheetgen.cli.options import book_argument, entries_argument, example
from sheetgen.cli.terminal import echo, progress_bar
from sheetgen.errors import some_of


@click.command(
    epilog=example("sheetgen place village.xlsx Fenwick --new --size 80 -o two-villages.xlsx")
)
@book_argument
@click.argument("name")
@entries_argument
@click.option("--new", is_flag=True, help="Found the place, with nobody in it yet.")
@click.option("--size", type=click.IntRange(min=0), help="How many people it keeps near.")
@click.option("--mortality", type=MORTALITY, help="How often illness and accident kill there.")
@click.option("--rename", metavar="NEW", help="Call it NEW, in all of its past too.")
@output_options
def place(**arguments: Any) -> None:
    """Change a place's size, mortality, mix or name.

    FIELD=A:70,B:30 sets its mix of races. The workbook's Places sheet does all this too.
    """
    with progress_bar() as progress:
        saved = sheetgen.place(**arguments, progress=progress)
    report(saved)


@click.command(epilog=example("sheetgen house realm.xlsx Varn --noble -o noble.xlsx"))
@book_argument
@click.argument("name")
@click.option("--noble/--common", default=True, help="Its rank.  [default: noble]")
@output_options
def house(**arguments: Any) -> None:
    """Make a house noble, so that it marries its own rank and has heirs.

    NAME is what its people have under House.
    """
    with progress_bar() as progress:
        ranked = sheetgen.house(**arguments, progress=progress)
    report(ranked.saved)
    members = some_of(ranked.members) or "nobody living"
    echo(f"The house {ranked.house} is {'noble' if ranked.is_noble else 'common'}: {members}.")
