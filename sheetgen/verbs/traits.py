"""Giving the GM's own people a trade, a look, a manner and a want, when the GM asks."""

from collections.abc import Iterable
from dataclasses import replace

from sheetgen.simulation.households.places import residents
from sheetgen.simulation.npcs.sketches import Sketcher
from sheetgen.world.campaign import Campaign
from sheetgen.world.life import Life
from sheetgen.world.person import Person
from sheetgen.world.traits import Traits


def give_traits(campaign: Campaign, who: Iterable[int | str] | None = None) -> Campaign:
    """Roll the traits that these people lack. What the GM has typed stays.

    With nobody named, it is all who are neither dead nor player characters.
    """
    if who is None:
        lives = [
            life
            for id, life in campaign.lives.items()
            if not (life.is_dead(campaign.today) or campaign.by_id[id].is_player_character)
        ]
    else:
        lives = [campaign.lives[campaign.find(one).id] for one in who]
    sketchers, people = _sketchers(campaign), dict(campaign.by_id)
    for life in sorted(lives, key=lambda life: life.seniority):
        person = people[life.id]
        if not (person.sketch and person.sketch.body):
            sketcher = sketchers[life.place_in(campaign.today)]
            person = _sketched(campaign, person, life, sketcher, people)
        if who is not None:  # to name someone is to ask for what was cleared, too
            person = replace(person, traits=Traits(*(text or None for text in person.traits)))
        people[life.id] = person
    return replace(campaign, people=tuple(people.values()))


def _sketchers(campaign: Campaign) -> dict[str | None, Sketcher]:
    living = residents(campaign)
    sketchers: dict[str | None, Sketcher] = {}
    sketchers[None] = Sketcher(campaign.ruleset, len(living[None]), vary=True)
    for place in campaign.places:
        size = place.size or len(living[place.name])
        sketchers[place.name] = Sketcher(campaign.ruleset, size, place.culture, vary=True)
    return sketchers


def _sketched(
    campaign: Campaign, person: Person, life: Life, sketcher: Sketcher, people: dict[int, Person]
) -> Person:
    parents = [people[id] for id in life.birth_parents if id in people]
    sketch = sketcher.sketch(person.key, life.group, life.sex, parents)
    home = life.home_in(campaign.today)
    holds_a_title = any(r.holder == life.id for own in campaign.reigns.values() for r in own)
    if home.trade or home.house in campaign.noble_houses or holds_a_title:
        sketch = sketch._replace(trade=None)
    return replace(person, sketch=sketch)
