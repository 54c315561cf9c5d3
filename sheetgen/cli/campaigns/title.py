"""The command title."""

from typing import Any

import click

import sheetgen
from sheetgen.cli.campaigns.output import output_options, report
from sheetgen.cli.options import book_argument, example
from sheetgen.cli.terminal import echo, progress_bar
from sheetgen.errors import some_of

_LAWS = ["eldest", "sons-first", "male-line", "female-line", "youngest", "seniority"]
_HEIRS_NAMED = 5


@click.command(epilog=example('sheetgen title village.xlsx "Reeve" 7 --law eldest -o reeve.xlsx'))
@book_argument
@click.argument("title")
@click.argument("who", required=False)
@click.option(
    "--law",
    type=click.Choice(_LAWS, case_sensitive=False),
    help="Who inherits.  [default: the title's own law, or else eldest]",
)
@click.option("--end", is_flag=True, help="End the title today, so that nobody inherits it.")
@click.option("--rename", metavar="NEW", help="Call the title NEW, in all of its past too.")
@output_options
def title(**arguments: Any) -> None:
    """Give someone a title, which passes to an heir at each death.

    WHO is a name or an ID. Run it again with the same TITLE to name another holder. Leave
    WHO out with --end or --rename.
    """
    with progress_bar() as progress:
        bestowed = sheetgen.title(**arguments, progress=progress)
    report(bestowed.saved)
    if not bestowed.holder:
        echo(f"Nobody holds the title {bestowed.title} now.")
        return
    echo(f"{bestowed.holder} is {bestowed.title}, under the law {bestowed.law}.")
    heirs = bestowed.heirs
    echo(f"Next in line: {some_of(heirs, _HEIRS_NAMED) if heirs else 'nobody yet'}.")
