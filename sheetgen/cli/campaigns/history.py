"""The commands disaster and note, and the options of all that add a row to History."""

from typing import Any

import click

import sheetgen
from sheetgen.cli.campaigns.output import echo_chronicle, output_options, report
from sheetgen.cli.options import book_argument, entries_argument, example
from sheetgen.cli.terminal import progress_bar

on_option = click.option("--on", metavar="DATE", help="When, in the past or the future. [today]")
tell_option = click.option("--tell", is_flag=True, help="Let players know, once it has happened.")


@click.command(
    epilog=example(
        'sheetgen disaster village.xlsx "Border War" --kills 30 sex=Male age=16-50 -o war.xlsx'
    )
)
@book_argument
@click.argument("name")
@entries_argument
@click.option("--kills", required=True, metavar="PERCENT", help="Of those whom it reaches.")
@on_option
@output_options
def disaster(**arguments: Any) -> None:
    """Let a plague or a war kill a share of the people.

    Limit it with sex=Male, age=16-50 or place=NAME. It passes over the Spared and player
    characters. To undo it, delete its row on the History sheet.
    """
    with progress_bar() as progress:
        saved = sheetgen.disaster(**arguments, progress=progress)
    report(saved)
    echo_chronicle(saved, with_scores=False)


@click.command(epilog=example('sheetgen note village.xlsx "A comet is seen" --tell -o comet.xlsx'))
@book_argument
@click.argument("text")
@on_option
@tell_option
@output_options
def note(**arguments: Any) -> None:
    """Add a line in your own words to the chronicle."""
    with progress_bar() as progress:
        saved = sheetgen.note(**arguments, progress=progress)
    report(saved)
    echo_chronicle(saved, with_scores=False)
