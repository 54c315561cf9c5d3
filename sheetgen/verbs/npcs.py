"""Making people up, and letting a campaign's people raise families."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sheetgen.errors import SheetgenError, some_of, suggest
from sheetgen.ruleset.model import Mix
from sheetgen.ruleset.npcs import NPC_KINDS
from sheetgen.simulation.forecast import forecast, forecast_lives
from sheetgen.simulation.households.founding import as_a_village, with_new_households
from sheetgen.simulation.households.places import with_place
from sheetgen.simulation.npcs.maker import ADVENTURERS, make_people
from sheetgen.simulation.rolls.birthdays import with_birthdays
from sheetgen.world.campaign import Campaign

HOUSEHOLDS, NOBLES = "households", "nobles"
KINDS = (*NPC_KINDS, HOUSEHOLDS, NOBLES)


def add_npcs(
    campaign: Campaign,
    count: int,
    kind: str = "village",
    mixes: Mapping[str, Mix] | None = None,
    *,
    seed: str | None = None,
    mortality: str | None = None,
    names: Sequence[str] = (),
    place: str | None = None,
) -> Campaign:
    """Make up so many living people. `mixes` fix their entries, and `names` are used first.

    They live in the `place`, which is founded if it is new.
    """
    refuse_unknown_kind(kind)
    seed = campaign.seed if seed is None else seed
    if place is None:
        place = _only_place(campaign, kind)
    else:
        campaign, place = with_place(campaign, place, seed)
    if kind in (HOUSEHOLDS, NOBLES):
        return forecast(
            with_new_households(
                campaign,
                count,
                mixes or {},
                seed=seed,
                mortality=mortality,
                names=names,
                place=place,
                are_noble=kind == NOBLES,
            )
        )
    made = make_people(
        campaign, count, kind, mixes or {}, seed=seed, mortality=mortality, names=names
    )
    if place is not None:
        made = [biography.with_person(first_place=place) for biography in made]
    ids = [biography.person.id for biography in made]
    next_id = max(ids, default=campaign.next_id - 1) + 1
    campaign = replace(campaign.with_biographies(made), next_id=next_id)
    # A birthday must bring nothing forward to today, so their own futures are rolled first.
    campaign = forecast_lives(campaign, set(ids), campaign.today)
    return forecast(with_birthdays(campaign, ids))


def _only_place(campaign: Campaign, kind: str) -> str | None:
    """Give the place that goes without saying. Adventurers need none."""
    names = campaign.place_names
    if len(names) > 1 and kind in (HOUSEHOLDS, NOBLES):
        raise SheetgenError(
            f"Say where they live: {some_of(names)}, or a new place.", remedy="Add --place NAME."
        )
    return names[0] if len(names) == 1 and kind != ADVENTURERS else None


def start_households(campaign: Campaign) -> Campaign:
    """Let the campaign's people marry and have children from now on."""
    return campaign if campaign.households else forecast(as_a_village(campaign))


def refuse_unknown_kind(kind: str) -> None:
    if kind not in KINDS:
        raise SheetgenError(f'"{kind}" is not a kind of NPC. {suggest(kind, KINDS)}')
