"""Moves from the GM's History."""

from sheetgen.calendar.date_text import year_of
from sheetgen.errors import SheetgenError
from sheetgen.world.campaign import Campaign
from sheetgen.world.events import Move
from sheetgen.world.history_rows import HistoryRow


def move(campaign: Campaign, row: HistoryRow) -> Campaign:
    """Move someone to the place that the row names. The forecast brings their family along."""
    assert row.who is not None
    if not campaign.place_names:
        raise SheetgenError(
            "This campaign has no places to move between.",
            remedy="Found one with sheetgen place, or with sheetgen npcs --place.",
        )
    life, place = campaign.lives[row.who], str(campaign.find_place(row.words).name)
    year = year_of(row.date, campaign.calendar)
    if not life.is_alive(row.date) or row.date < life.came:
        raise SheetgenError(f"{life.name} is not alive and here in {year}, and cannot move then.")
    own = campaign.history.of(life.id)
    replaced = [event for event in own if isinstance(event, Move) and event.date == row.date]
    if life.left is not None and life.left <= row.date:
        raise SheetgenError(f"{life.name} has left by {year}. Clear their Left first.")
    new = Move(date=row.date, who=(life.id,), by_gm=True, place=place)
    return campaign.with_events([new], remove=replaced)


def unmove(campaign: Campaign, row: HistoryRow) -> Campaign:
    own = campaign.history.of(row.who) if row.who is not None else ()
    moves = [e for e in own if isinstance(e, Move) and e.by_gm and e.date == row.date]
    return campaign.with_events(remove=moves)
