"""A campaign's village, rolled on: the births, weddings, arrivals and leavings that lie ahead."""

from collections.abc import Collection
from dataclasses import replace
from hashlib import blake2b
from math import ceil

from sheetgen.errors import SheetgenError
from sheetgen.language.values import Number
from sheetgen.simulation.aging import forecast_life
from sheetgen.simulation.households.customs import Customs
from sheetgen.simulation.households.houses import housed
from sheetgen.simulation.households.ruleset_game import RulesetGame
from sheetgen.simulation.households.village import YEARS_FORESEEN, Village, carry_on
from sheetgen.world import limits
from sheetgen.world.campaign import Campaign
from sheetgen.world.life import Group, Life
from sheetgen.world.person import Person
from sheetgen.world.place import Households, Place

_USUAL_STAY = 30  # human years from a birth or an arrival to a death or a leaving


def forecast_village(campaign: Campaign, until: Number) -> Campaign:
    """Call off what can no longer happen, fill the gaps, and roll on to well past `until`."""
    if not (households := campaign.households):
        return campaign
    place = campaign.places[0]
    is_unchanged = households.checksum == _checksum(campaign, place)
    if is_unchanged and ceil(until) + YEARS_FORESEEN <= households.forecast_to:
        return campaign
    game = RulesetGame(campaign, place.mortality, place.mixes)
    village = _village(campaign, place, game)
    # Where nothing has changed there is no gap, so only the new years are rolled.
    shown_to = households.forecast_to if is_unchanged else campaign.shown_to
    village = carry_on(village, game, shown_to, until)
    kept = {life.id for life in village.people}
    campaign = campaign.without(id for id in campaign.by_id if id not in kept)
    campaign = with_villagers(campaign, game, village.people, until)
    households = Households(village.rolled_to, _checksum(campaign, place))
    people = _in_order_of_coming(campaign)
    return replace(campaign, people=people, households=households, next_id=village.next_id)


def _in_order_of_coming(campaign: Campaign) -> tuple[Person, ...]:
    """Put those whom the dice have yet to bring last, as the Roster does."""
    lives, world = campaign.lives, campaign.on(campaign.recorded_to)
    here = [person for person in campaign.people if not world.is_only_forecast(person.id)]
    to_come = [person for person in campaign.people if world.is_only_forecast(person.id)]
    return (*here, *sorted(to_come, key=lambda person: lives[person.id].came))


def with_villagers(
    campaign: Campaign, game: RulesetGame, lives: Collection[Life], until: Number
) -> Campaign:
    """Add the new people among these lives, and take over what has changed in the others."""
    new = [game.with_birthday(life) for life in lives if life.id not in campaign.by_id]
    campaign.make_room(len(new))
    known = campaign.lives
    changed = {life.id: life for life in lives if life.id in known and life != known[life.id]}
    changed |= {life.id: life for life in new}
    spouses = {marriage.spouse for life in changed.values() for marriage in life.marriages}
    changed |= {life.id: life for life in lives if life.id in spouses and life.id not in changed}
    biographies = [
        forecast_life(campaign, game.biography(life), until)
        for life in campaign.track("Raising families", new)
    ]
    return campaign.with_biographies(biographies).with_kin(changed.values())


def _village(campaign: Campaign, place: Place, game: RulesetGame) -> Village:
    # The GM's hidden people lend their names to no house, and to no stranger by marriage.
    in_sight = (life for id, life in campaign.lives.items() if not campaign.by_id[id].is_hidden)
    with_houses = {life.id: life for life in housed(in_sight)}
    people = []
    for id, life in campaign.lives.items():
        if id in with_houses:
            people.append(with_houses[id])
        elif life.generated or life.marriages:
            people.append(life)
        else:
            people.append(replace(life, left_alone=True))
    shares = _shares(campaign, place) or game.shares()
    assert campaign.households
    settled, rolled_to = campaign.recorded_to, campaign.households.forecast_to
    return Village(
        tuple(people), place.seed, place.size or 0, shares, settled, rolled_to, campaign.next_id
    )


def _shares(campaign: Campaign, place: Place) -> dict[Group, Number]:
    """Give the shares of the groups that the rules still have."""
    ruleset = campaign.ruleset
    groups = ruleset.choices(ruleset.fields[ruleset.group_by]) if ruleset.group_by else []
    return {group: share for group, share in place.shares.items() if group in groups or not groups}


def refuse_too_many_years(campaign: Campaign, until: Number) -> None:
    """Refuse a date that is too far off for the campaign's village, if it has one."""
    if not campaign.households or until <= campaign.households.forecast_to:
        return
    place = campaign.places[0]
    years = until - min(campaign.recorded_to, campaign.households.forecast_to)
    if years > limits.VILLAGE_YEARS_AT_ONCE:
        raise SheetgenError(
            f"A village can live through {limits.VILLAGE_YEARS_AT_ONCE:,} years at a time. "
            "Go to an earlier year first."
        )
    game = RulesetGame(campaign, place.mortality, place.mixes)
    shares, pace = _shares(campaign, place) or game.shares(), 0.0
    for group, share in shares.items():
        pace += share / Customs(game.stages(group)).years_per_human_year
    newcomers_a_year = (place.size or 0) * pace / sum(shares.values()) / _USUAL_STAY
    if newcomers_a_year * years > limits.CHARACTERS:
        raise SheetgenError(
            f"So many years would bring more than the {limits.CHARACTERS:,} characters that a "
            "roster holds. Go to an earlier year, or lower the village's size on the Start sheet."
        )


def _checksum(campaign: Campaign, place: Place) -> str:
    """Sum up all that the village's dice go by. Names are no part of that."""
    lines = [str((place.size, sorted(map(str, _shares(campaign, place).items()))))]
    for id, life in sorted(campaign.lives.items()):
        marriages = [(m.spouse, m.year, m.ended, m.home, m.generated) for m in life.marriages]
        who = id, life.group, life.sex, life.father, life.mother, life.house, life.trade
        dates = life.born, life.years_ahead, life.died, life.arrived, life.left
        marks = life.generated, life.left_alone, campaign.by_id[id].is_hidden
        lines.append(str((who, dates, marriages, marks)))
    return blake2b("\n".join(lines).encode(), digest_size=8).hexdigest()
