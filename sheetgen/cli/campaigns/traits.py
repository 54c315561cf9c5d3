"""The command traits."""

from typing import Any

import click

import sheetgen
from sheetgen.cli.campaigns.output import output_options, report
from sheetgen.cli.options import book_argument, example
from sheetgen.cli.terminal import progress_bar


@click.command(epilog=example("sheetgen traits village.xlsx -o village-with-faces.xlsx"))
@book_argument
@click.argument("who", nargs=-1)
@output_options
def traits(**arguments: Any) -> None:
    """Give your own people a trade, a look, a manner and a want.

    What you have typed stays. WHO is names or IDs. Without any, it is all the living but the
    player characters.
    """
    with progress_bar() as progress:
        saved = sheetgen.traits(**arguments, progress=progress)
    report(saved)
