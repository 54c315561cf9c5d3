"""The trades, looks, manners and wants of new villagers, who take after their parents."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from sheetgen.engine.roller import Roller
from sheetgen.simulation.households.figures import figures
from sheetgen.simulation.npcs.sketches import Sketcher
from sheetgen.world.biography import Biography
from sheetgen.world.life import Life
from sheetgen.world.person import Person


def sketched(
    new: Iterable[tuple[Life, Biography]],
    known: Mapping[int, Person],
    sketchers: Mapping[str | None, Sketcher],
) -> list[Biography]:
    """Sketch each of the new people, parents before their children. They keep their order."""
    pairs, done = list(new), dict[int, Person]()
    for life, biography in sorted(pairs, key=lambda pair: pair[0].seniority):
        parents = (done.get(id) or known.get(id) for id in life.birth_parents)
        sketch = sketchers[life.place].sketch(
            life.key, life.group, life.sex, [parent for parent in parents if parent]
        )
        if not _has_own_trade(life):
            sketch = sketch._replace(trade=None)
        done[life.id] = replace(biography.person, sketch=sketch)
    return [Biography(done[life.id], biography.events) for life, biography in pairs]


def _has_own_trade(life: Life) -> bool:
    """Tell whether they follow another trade than their house's. Nobles have neither."""
    if life.trade is None:
        return False
    came_to_wed = any(marriage.year == life.arrived for marriage in life.marriages[:1])
    if life.arrived is None:
        share = figures().children_with_own_trade
    elif not came_to_wed:
        share = figures().lodgers_with_own_trade
    elif life.sex == "female":
        share = figures().spouses_with_own_trade
    else:
        return False
    return Roller(f"{life.key}/own trade").chance() < share
