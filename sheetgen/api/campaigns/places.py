"""Founding or changing a place, and making a house noble."""

from dataclasses import dataclass
from difflib import get_close_matches

from sheetgen import verbs
from sheetgen.api.arguments import PathLike
from sheetgen.api.campaigns.newcomers import mortality_from
from sheetgen.api.campaigns.saver import Output, Saved, Saver
from sheetgen.api.opening import Book
from sheetgen.errors import SheetgenError, suggest
from sheetgen.language.values import Number
from sheetgen.ruleset.entries import Entries
from sheetgen.simulation.npcs.mixes import read_mixes
from sheetgen.verbs.places import find_house, own_place_column
from sheetgen.world.campaign import Campaign, Progress
from sheetgen.world.life import Group
from sheetgen.world.place import FIRST_VILLAGE, known_as, not_known

_ALIKE = 0.85


@dataclass(frozen=True)
class Ranked:
    saved: Saved
    house: str
    is_noble: bool
    members: list[str]  # the names of the living


def house(
    book: Book,
    name: str,
    out: Output | PathLike,
    *,
    noble: bool = True,
    progress: Progress | None = None,
) -> Ranked:
    """Make a house noble from the campaign year on, or common again."""
    saver = Saver(out, progress)
    campaign = saver.open(book)
    name, today = find_house(campaign, name), campaign.today
    before, campaign = campaign, verbs.set_noble(campaign, name, noble=noble)
    for old, new in zip(before.places, campaign.places, strict=True):
        if old.size != new.size:
            saver.notes.append(
                f"{new.name or FIRST_VILLAGE} will now keep near {new.size:,} people, to have room "
                "for the house and its servants. You can change that on the Places sheet."
            )
    if noble and not campaign.households:
        saver.notes.append("Nobody marries yet. For that, run sheetgen update with --households.")
    living = (life for life in campaign.lives.values() if life.is_here(today))
    members = [life.name for life in living if life.home_in(today).house == name]
    return Ranked(saver.save(campaign), name, noble, members)


def place(
    book: Book,
    name: str,
    out: Output | PathLike,
    entries: Entries | None = None,
    *,
    new: bool = False,
    rename: str | None = None,
    size: int | None = None,
    mortality: str | None = None,
    progress: Progress | None = None,
) -> Saved:
    """Change a place, or found a `new` one. `entries` give its mix, such as "Human:70,Dwarf:30".

    A village without a name goes by "The village".
    """
    if not (new or entries or rename or mortality) and size is None:
        raise SheetgenError(
            "Say what is to change.", remedy="Give --size, --mortality, --rename, --new or a mix."
        )
    saver = Saver(out, progress)
    before = campaign = saver.open(book)
    if new:
        campaign = verbs.add_place(campaign, name)
        saver.notes += notes_on_new_places(before, campaign)
    known = known_as(name, campaign.place_names)
    is_the_village = campaign.places and not campaign.place_names
    if not known and not (is_the_village and known_as(name, [FIRST_VILLAGE])):
        names = [FIRST_VILLAGE] if is_the_village else campaign.place_names
        raise SheetgenError(not_known(name, names, "place"), remedy="To found it, add --new.")
    if mortality is not None:
        campaign = verbs.set_mortality(campaign, known, mortality_from(mortality))
    if size is not None or entries:
        campaign = verbs.resize_place(campaign, known, size, _shares(campaign, entries or {}))
    if rename is not None:
        campaign = verbs.rename_place(campaign, known, rename)
    return saver.save(campaign)


def _shares(campaign: Campaign, entries: Entries) -> dict[Group, Number] | None:
    group_by, mixes = campaign.ruleset.group_by, read_mixes(campaign.ruleset, entries)
    if others := [name for name in mixes if name != group_by]:
        advice = f"Only {group_by} has one." if group_by else "This game has no races."
        raise SheetgenError(f"A place has no mix of {others[0]}. {advice}")
    if not (group_by and mixes):
        return None
    shares: dict[Group, Number] = {
        str(group): share for group, share in mixes[group_by].weights.items() if group and share
    }
    if not shares:
        raise SheetgenError(f"{group_by}: give at least one choice a share above 0.")
    return shares


def notes_on_new_places(before: Campaign, after: Campaign) -> list[str]:
    """Tell of what came with founding places, and of any name that may be a slip."""
    new = [name for name in after.place_names if name not in before.place_names]
    notes = []
    if new and before.places and not before.place_names:
        new.remove(FIRST_VILLAGE)
        notes.append(f'Your first village is now called "{FIRST_VILLAGE}". Rename it on Places.')
    for number, name in enumerate(new):
        others = [*before.place_names, *new[:number]]
        if _is_a_slip(name, others):
            notes.append(f"{name} was founded as a new place. {suggest(name, others)}")
    if new and not before.place_names and own_place_column(after):
        notes.append("Your own column Place stays yours. sheetgen update --places adopts it.")
    return notes


def _is_a_slip(name: str, others: list[str]) -> bool:
    """Tell "Fenwik" from "East Fenwick", which is only alike."""
    return bool(get_close_matches(name.lower(), [o.lower() for o in others], cutoff=_ALIKE))
