"""The command titles."""

from pathlib import Path

import click

import sheetgen
from sheetgen.cli.campaigns.title import echo_standing
from sheetgen.cli.options import book_argument, example
from sheetgen.cli.terminal import echo, progress_bar


@click.command(epilog=example("sheetgen titles village.xlsx"))
@book_argument
def titles(book: Path) -> None:
    """Tell who holds each title, who is in line, and who has held it."""
    with progress_bar() as progress:
        standings = sheetgen.titles(book, progress=progress)
    if not standings:
        echo(f'{book} has no titles. To give one: sheetgen title "{book}" TITLE WHO -o titled.xlsx')
    for number, standing in enumerate(standings):
        if number:
            echo("")
        echo_standing(standing)
        for reign in standing.reigns:
            echo(f"  {reign}")
