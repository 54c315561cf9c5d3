"""The command npcs."""

from typing import Any

import click

import sheetgen
from sheetgen.cli.campaigns.newcomers import MORTALITY, into_option, seed_option, year_option
from sheetgen.cli.campaigns.output import output_options, report
from sheetgen.cli.options import PATH, calendar_option, entries_argument, example
from sheetgen.cli.terminal import progress_bar


@click.command(
    epilog=example(
        "sheetgen npcs d20 -n 200 race=Human:70,Dwarf:30 -o village.xlsx",
        "sheetgen npcs d20 -n 200 --kind households --calendar gregorian -o village.xlsx",
    )
)
@click.argument("ruleset")
@entries_argument
@click.option("-n", "count", type=click.IntRange(min=1), required=True, help="How many people.")
@click.option(
    "--kind",
    type=click.Choice(
        ["village", "adults", "adventurers", "households", "nobles"], case_sensitive=False
    ),
    default="village",
    show_default=True,
    help="People of every age, grown people, "
    "people starting their careers, families that go on, or noble ones.",
)
@click.option("--place", metavar="NAME", help="Where they live. A new name founds a place.")
@seed_option
@year_option
@calendar_option
@click.option(
    "--names",
    type=PATH,
    metavar="FILE",
    help="Your own names: a list, or a table with Name and Sex.",
)
@click.option("--culture", metavar="NAME", help="For the names of humans, such as norse or arabic.")
@click.option(
    "--population",
    type=click.IntRange(min=1),
    help="The size of the place that their trades suit.  [default: as many as live there]",
)
@click.option(
    "--mortality",
    type=MORTALITY,
    help="How often illness and accident kill.  [default: village; none for adventurers]",
)
@into_option
@output_options
def npcs(**arguments: Any) -> None:
    """Make up a village, a band of adventurers, households or noble houses.

    FIELD=VALUE fixes an input or a setting, and FIELD=A:70,B:30 sets a mix.
    """
    with progress_bar() as progress:
        saved = sheetgen.npcs(**arguments, progress=progress)
    report(saved)
