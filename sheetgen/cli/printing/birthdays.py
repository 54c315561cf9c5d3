"""The command birthdays."""

from typing import Any

import click

import sheetgen
from sheetgen.cli.options import (
    book_argument,
    choosing_example,
    entries_argument,
    force_option,
    out_option,
    paper_option,
    who_option,
)
from sheetgen.cli.printing.options import look_options, take_print_options, typed_over_option
from sheetgen.cli.terminal import counted, echo, echo_table, progress_bar, say


@click.command(epilog=choosing_example("sheetgen birthdays village.xlsx --days 60"))
@book_argument
@entries_argument
@who_option
@click.option(
    "--days",
    type=click.IntRange(min=0),
    metavar="N",
    help="How far to look ahead.  [default: 30; with -o, a year]",
)
@out_option("Print a page: .pdf or .html.", required=False)
@click.option(
    "--players/--gm",
    default=None,
    help="Only what players may see (the default with -o), or everything.",
)
@paper_option
@look_options
@typed_over_option
@force_option
def birthdays(**arguments: Any) -> None:
    """Tell whose birthday is coming, the age that they reach and what it changes."""
    with progress_bar() as progress:
        options = take_print_options(arguments, progress)
        found = sheetgen.birthdays(**arguments, options=options)
    say(*found.notes)
    if found.path:
        whom = "players" if found.for_players else "the GM only"
        say(f"Wrote {found.path}: {counted(len(found.coming), 'birthday')}, for {whom}.")
        return
    say(f"Today is {found.today}.")
    echo_table(
        (
            f"in {counted(one.in_days, 'day')}" if one.in_days else "today",
            one.written,
            one.name,
            f"turns {one.age}",
            one.change,
            one.scores,
        )
        for one in found.coming
    )
    if not found.coming:
        echo("Nobody has a birthday in that time.")
