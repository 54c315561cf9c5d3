"""The command title."""

from typing import TYPE_CHECKING, Any

import click

import sheetgen
from sheetgen.cli.campaigns.output import output_options, report
from sheetgen.cli.options import book_argument, example
from sheetgen.cli.terminal import echo, progress_bar
from sheetgen.errors import some_of

if TYPE_CHECKING:
    from sheetgen.api.campaigns.title import Standing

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
@click.option("--heir", metavar="WHO", help="Put someone first in line, whatever the law says.")
@click.option("--bar", metavar="WHO", help="Take someone out of the line.")
@click.option(
    "--legitimise", "--legitimize", metavar="WHO", help="Let someone illegitimate inherit."
)
@click.option("--regent", metavar="WHO", help="Choose who rules while the holder is a child.")
@click.option("--abdicate", is_flag=True, help="The holder steps down, for WHO or for the heir.")
@click.option("--usurper", metavar="WHO", help="Someone seizes the title.")
@click.option("--end", is_flag=True, help="End the title, so that nobody inherits it.")
@click.option("--on", metavar="DATE", help="When it happens.  [default: today]")
@click.option("--rename", metavar="NEW", help="Call the title NEW, in all of its past too.")
@output_options
def title(**arguments: Any) -> None:
    """Give someone a title, which passes to an heir at each death.

    WHO is a name or an ID. Run it again with the same TITLE to name another holder, or leave
    WHO out and give an option. "Duke of Varn" is "Duchess of Varn" while a woman holds it. For
    other ranks give both forms, as in "Jarl/Jarlkona of Skarn".
    """
    with progress_bar() as progress:
        bestowed = sheetgen.title(**arguments, progress=progress)
    report(bestowed.saved)
    echo_standing(bestowed)


def echo_standing(standing: "Standing") -> None:
    if not standing.holder:
        echo(f"Nobody holds the title {standing.title} now.")
        return
    echo(f"{standing.holder} is {standing.held_as}, under the law {standing.law}.")
    if standing.regent:
        echo(f"{standing.regent} is regent.")
    heirs = standing.heirs
    echo(f"Next in line: {some_of(heirs, _HEIRS_NAMED) if heirs else 'nobody yet'}.")
    if standing.passed_over:
        echo(f"Passed over: {some_of(standing.passed_over, _HEIRS_NAMED)}.")
