"""The command update."""

from itertools import groupby
from typing import Any

import click

import sheetgen
from sheetgen.cli.campaigns.output import output_options, report
from sheetgen.cli.options import book_argument, calendar_option, example
from sheetgen.cli.terminal import echo_table, progress_bar
from sheetgen.errors import some_of

_TOLD = 3


@click.command(epilog=example("sheetgen update village.xlsx -o village-updated.xlsx"))
@book_argument
@click.option(
    "--rules",
    metavar="RULESET",
    help="The rules from now on. With no option, a built-in game is brought up to date.",
)
@calendar_option
@click.option(
    "--households", is_flag=True, help="Let its people marry and have children from now on."
)
@click.option("--name", help="The campaign's name, which heads its handouts.")
@click.option("--places", is_flag=True, help="Make places of your own column called Place.")
@click.option("--culture", metavar="NAME", help="With --households: for the names of humans.")
@output_options
def update(**arguments: Any) -> None:
    """Put a running campaign under changed rules, and tell whose results change."""
    with progress_bar() as progress:
        updated = sheetgen.update(**arguments, progress=progress)
    report(updated.saved)
    rows = []
    for (_, name), own in groupby(updated.differences, lambda one: (one.id, one.name)):
        told = [f"{d.label} {d.before or 'empty'} -> {d.after or 'empty'}" for d in own]
        rows.append((name, some_of(told, _TOLD)))
    echo_table(rows)
