"""The options of every command that writes a roster, and its report."""

from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from sheetgen.cli.options import (
    Command,
    force_option,
    include_option,
    out_option,
    paper_option,
    together,
)
from sheetgen.cli.terminal import counted, echo_table, say
from sheetgen.language.values import display

if TYPE_CHECKING:
    from sheetgen.api.campaigns.saver import Saved

_options = together(
    out_option("The file to write: .xlsx, .csv, .json, .md, .ged, .pdf or .html.", "path"),
    click.option(
        "--players/--gm",
        default=None,
        help="Only what players may see (the default for .pdf and .html), or everything.",
    ),
    include_option,
    paper_option,
    click.option(
        "--allow-loss",
        is_flag=True,
        help="Go on though the new workbook cannot carry everything in the old one.",
    ),
    force_option,
)


def output_options(command: Command) -> Command:
    """Hand the command these options as one argument, `out`."""

    @wraps(command)
    def with_output(**arguments: Any) -> Any:
        from sheetgen.api.campaigns.saver import Output

        output = Output(**{name: arguments.pop(name) for name in Output.__match_args__})
        return command(out=output, **arguments)

    decorated: Command = _options(with_output)
    return decorated


def report(saved: "Saved") -> None:
    say(*saved.notes, *saved.secrets, *saved.problems)
    if saved.problems:
        say(f"{counted(len(saved.problems), 'value')} could not be used. Every row was kept.")
    whom = ", for players" if saved.for_players else ""
    from sheetgen.calendar.date_text import when

    date = when(saved.campaign.today, saved.campaign.calendar)
    say(f"Wrote {saved.path}: {counted(saved.count, 'character')} {date}{whom}.")
    if not saved.for_players and saved.path.suffix.lower() != ".xlsx" and _masks_anyone(saved):
        say("It shows who is hidden or in disguise. For your players, add --players.")


def _masks_anyone(saved: "Saved") -> bool:
    return any(person.is_hidden or person.seems for person in saved.campaign.people)


def echo_chronicle(saved: "Saved", *, with_scores: bool = True) -> None:
    from sheetgen.calendar.date_text import day_of

    calendar = saved.campaign.calendar
    echo_table(
        (
            day_of(entry.year, calendar) if calendar else display(entry.year // 1),
            entry.name,
            entry.what,
            f"{entry.before} -> {entry.after}" if entry.before and with_scores else "",
        )
        for entry in saved.chronicle
    )
