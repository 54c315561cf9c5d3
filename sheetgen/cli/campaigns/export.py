"""The command export."""

from typing import Any

import click

import sheetgen
from sheetgen.cli.campaigns.output import output_options, report
from sheetgen.cli.options import book_argument, choosing_example, entries_argument, who_option
from sheetgen.cli.terminal import progress_bar


@click.command(epilog=choosing_example("sheetgen export village.xlsx --players -o village.pdf"))
@book_argument
@entries_argument
@who_option
@click.option(
    "--as",
    "app",
    type=click.Choice(["obsidian", "foundry"], case_sensitive=False),
    help="Write notes into the folder that -o names, or a Foundry VTT journal as .json.",
)
@output_options
def export(**arguments: Any) -> None:
    """Write a workbook's people in another format, or for players."""
    with progress_bar() as progress:
        saved = sheetgen.export(**arguments, progress=progress)
    report(saved)
