"""npcs, roster and export."""

from typing import Any

import click

import sheetgen
from sheetgen.cli.common import PATH, entries_argument, example, pairs, progress_bar
from sheetgen.cli.output import output_options, report

_seed = click.option("--seed", help="Any number or word. The same seed gives the same dice.")
_year = click.option("--year", help="The campaign year, as a plain number.  [default: 1000]")
_into = click.option(
    "--into", type=PATH, metavar="BOOK.xlsx", help="Add to this workbook's people."
)
_MORTALITY = click.Choice(["harsh", "village", "healthy", "none"], case_sensitive=False)


@click.command(epilog=example("sheetgen npcs d20 -n 200 race=Human:70,Dwarf:30 -o village.xlsx"))
@click.argument("ruleset")
@entries_argument
@click.option("-n", "count", type=click.IntRange(min=1), required=True, help="How many people.")
@click.option(
    "--kind",
    type=click.Choice(["village", "adventurers"], case_sensitive=False),
    default="village",
    show_default=True,
    help="People of every age, or people at the start of their careers.",
)
@_seed
@_year
@click.option("--names", type=PATH, metavar="FILE", help="Your own names, one to a line.")
@click.option(
    "--mortality",
    type=_MORTALITY,
    help="How often illness and accident kill.  [default: village; none for adventurers]",
)
@_into
@output_options
def npcs(**arguments: Any) -> None:
    """Make up a village, or a band of adventurers.

    FIELD=VALUE fixes an input or a setting, and FIELD=A:70,B:30 sets a mix.
    """
    with progress_bar() as progress:
        saved = sheetgen.npcs(**arguments, progress=progress)
    report(saved)


@click.command(epilog=example("sheetgen roster d20 people.csv --year 1372 -o campaign.xlsx"))
@click.argument("ruleset")
@click.argument("table", type=PATH)
@entries_argument
@_seed
@_year
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="HEADER=FIELD",
    callback=pairs,
    help="Say what a column holds, or HEADER=own to carry it along unread.",
)
@click.option(
    "--scores",
    type=click.Choice(["now", "adult"], case_sensitive=False),
    help="Whether the table has today's scores or those before aging.  [default: now]",
)
@click.option(
    "--mortality", type=_MORTALITY, help="How often illness and accident kill.  [default: none]"
)
@_into
@output_options
def roster(**arguments: Any) -> None:
    """Read your own table of characters.

    TABLE is a .csv, .tsv, .xlsx, .xls, .ods or Markdown file. FIELD=VALUE sets a setting, or fills
    in what a row leaves blank.
    """
    with progress_bar() as progress:
        saved = sheetgen.import_roster(**arguments, progress=progress)
    report(saved)


@click.command(epilog=example("sheetgen export village.xlsx --players -o village.pdf"))
@click.argument("book", type=PATH, metavar="BOOK.xlsx")
@output_options
def export(**arguments: Any) -> None:
    """Write a workbook's people in another format, or for players."""
    with progress_bar() as progress:
        saved = sheetgen.export(**arguments, progress=progress)
    report(saved)
