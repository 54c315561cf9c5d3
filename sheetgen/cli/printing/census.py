"""The command census."""

from typing import Any

import click

import sheetgen
from sheetgen.cli.options import book_argument, choosing_example, entries_argument, who_option
from sheetgen.cli.printing.story import print_story, story_options


@click.command(epilog=choosing_example("sheetgen census village.xlsx -o who-lives-here.pdf"))
@book_argument
@entries_argument
@who_option
@story_options
def census(**arguments: Any) -> None:
    """Print who lives here, by place and household."""
    print_story(sheetgen.census, arguments, "resident")
