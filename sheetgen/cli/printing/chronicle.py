"""The command chronicle."""

from typing import Any

import click

import sheetgen
from sheetgen.cli.options import book_argument, choosing_example, entries_argument, who_option
from sheetgen.cli.printing.story import print_story, story_options


@click.command(epilog=choosing_example("sheetgen chronicle village-later.xlsx -o news.pdf"))
@book_argument
@entries_argument
@who_option
@click.option(
    "--since", metavar="YEAR", help="Start after this year or date, not Compare with year."
)
@click.option("--all", "in_full", is_flag=True, help="Add everything, year by year.")
@story_options
def chronicle(**arguments: Any) -> None:
    """Print what happened while the players were away."""
    print_story(sheetgen.chronicle, arguments, "happening")
