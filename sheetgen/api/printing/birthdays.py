"""Whose birthday is coming."""

from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from sheetgen import printing
from sheetgen.api.arguments import PathLike, allowed, path_ending_in
from sheetgen.campaign.calendar import Calendar, write_date
from sheetgen.campaign.calendar.coming_birthdays import Birthday, coming_birthdays
from sheetgen.campaign.calendar.view_dates import day_of
from sheetgen.campaign.life import ALIVE
from sheetgen.campaign.time.advance import roll_village_to_today
from sheetgen.campaign.view import out_of_sight_notes, view_of
from sheetgen.errors import SheetgenError
from sheetgen.files import writing
from sheetgen.printing import PrintOptions
from sheetgen.workbook import read_workbook


@dataclass(frozen=True)
class Birthdays:
    today: str
    coming: list[Birthday]
    for_players: bool
    path: Path | None = None
    notes: list[str] = field(default_factory=list)


def birthdays(
    book: PathLike,
    days: int | None = None,
    out: PathLike | None = None,
    *,
    players: bool | None = None,
    options: PrintOptions | None = None,
    force: bool = False,
    allow_loss: bool = False,
) -> Birthdays:
    """Each one's next birthday within so many days: by default 30, or on a page the whole year.

    A page is for players and a list for the GM, unless `players` says otherwise.
    """
    path = None if out is None else path_ending_in(out, ".pdf", ".html")
    options = options or PrintOptions()
    if days is not None and days < 0:
        raise SheetgenError(f"{days} days cannot be looked ahead. Give 0 or more.")
    opened = read_workbook(Path(book), options.progress, allow_loss=allow_loss)
    campaign = opened.campaign
    roll_village_to_today(campaign)
    if not (calendar := campaign.calendar):
        raise SheetgenError(
            f"{book} has no calendar, so nobody has a birthday.",
            remedy=f'For one, run: sheetgen update "{book}" --calendar gregorian -o dated.xlsx',
        )
    for_players = bool(path) if players is None else players
    view, within = view_of(campaign, for_gm=not for_players), calendar.slots if path else 30
    everyone = coming_birthdays(campaign, view)
    coming = [one for one in everyone if one.in_days <= (within if days is None else days)]
    found = Birthdays(
        day_of(campaign.year, calendar), coming, for_players, path, allowed(opened.losses)
    )
    if for_players:
        found.notes.extend(out_of_sight_notes(campaign))
    if lacking := sum(row["status"] == ALIVE for row in view.rows) - len(everyone):
        found.notes.append(
            f"No birthday is known for {lacking:,} of the living. Fill in Month born and Day born."
        )
    if path:
        with writing(path, force=force) as draft:
            found.notes.extend(
                printing.print_document(
                    "birthdays.html",
                    draft,
                    options,
                    theme=campaign.ruleset.theme,
                    title="Birthdays",
                    about=f"From {found.today}, with the age that each reaches"
                    + ("" if for_players else " · GM only"),
                    months=_by_month(coming, calendar),
                )
            )
    return found


def _by_month(coming: list[Birthday], calendar: Calendar) -> list[tuple[str, list[Birthday]]]:
    months = groupby(coming, lambda birthday: birthday.date._replace(day=None))
    return [(write_date(month, calendar), list(own)) for month, own in months]
