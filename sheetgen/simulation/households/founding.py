"""The start of a campaign's village: new households, or the people that it already has."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from sheetgen.errors import SheetgenError
from sheetgen.ruleset.model import Mix
from sheetgen.simulation.households.forecast_village import with_villagers
from sheetgen.simulation.households.ruleset_game import RulesetGame
from sheetgen.simulation.households.village import first_village, village_of
from sheetgen.world.campaign import Campaign
from sheetgen.world.life import Life
from sheetgen.world.mortality import VILLAGE
from sheetgen.world.place import Households, Place


def with_new_households(
    campaign: Campaign,
    size: int,
    mixes: Mapping[str, Mix],
    *,
    seed: str,
    mortality: str | None,
    names: Sequence[str] = (),
) -> Campaign:
    """Add so many living people in houses, with the dead who link them."""
    if "age" in mixes:
        raise SheetgenError("Households have people of every age, so leave out age=.")
    campaign.make_room(size)
    today, old = campaign.today, next(iter(campaign.places), None)
    if old:
        seed = f"{seed}/{campaign.next_id}"
    else:
        campaign = _with_party_left_alone(campaign)
    game = RulesetGame(campaign, mortality, mixes)
    village = first_village(game, size, game.shares(), today, seed, campaign.next_id)
    lives = _with_given_names(_renumbered(village.people, campaign), names, campaign)
    here = village_of([*campaign.lives.values(), *lives], today, seed)
    place = old or Place(seed=seed, size=0, shares=game.shares(), mortality=mortality, mixes=mixes)
    if campaign.people:
        place = replace(place, shares=here.shares)
    place = replace(place, size=(old.size or 0) + size if old else here.size)
    next_id = max(life.id for life in lives) + 1
    campaign = with_villagers(campaign, game, lives, today)
    campaign = replace(campaign, households=campaign.households or Households(today))
    return replace(campaign, has_kin=True, places=(place,), next_id=next_id)


def as_a_village(campaign: Campaign) -> Campaign:
    """Let the campaign's own people marry and have children, and keep to their number."""
    here = village_of(campaign.lives.values(), campaign.today, campaign.seed)
    if not here.size:
        raise SheetgenError(
            "Nobody in the roster is alive, so there is nobody to marry. Add people first.",
            remedy="To make up a village, run sheetgen npcs with --kind households.",
        )
    kinds = Counter(person.mortality for person in campaign.people if person.mortality)
    place = Place(
        seed=campaign.seed,
        size=here.size,
        shares=here.shares,
        mortality=kinds.most_common(1)[0][0] if kinds else VILLAGE,
    )
    return replace(campaign, has_kin=True, places=(place,), households=Households(campaign.today))


def _with_party_left_alone(campaign: Campaign) -> Campaign:
    """Leave alone those whom nothing but age can kill, who are taken for adventurers."""
    people = (
        person if person.mortality else replace(person, left_alone=True)
        for person in campaign.people
    )
    return replace(campaign, people=tuple(people))


def _with_given_names(lives: list[Life], names: Sequence[str], campaign: Campaign) -> list[Life]:
    """Give the GM's names to the living. A given name alone keeps the family's surname."""
    living = (life for life in lives if life.is_here(campaign.today))
    renamed = {}
    for life, name in zip(living, names, strict=False):
        renamed[life.id] = replace(life, name=name if " " in name else f"{name} {life.surname}")
    return [renamed.get(life.id, life) for life in lives]


def _renumbered(lives: Sequence[Life], campaign: Campaign) -> list[Life]:
    """Pass over any ID that the GM has typed."""
    free = (id for id in count(campaign.next_id) if id not in campaign.by_id)
    ids = dict(zip((life.id for life in lives), free, strict=False))
    return [life.renumbered(ids) for life in lives]
