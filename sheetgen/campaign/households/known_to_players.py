"""Families and titles as players know them, with nothing that would give away a disguise."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from sheetgen.campaign.disguises import disguise_of, seeming
from sheetgen.campaign.households.kin.kindred import Kindred
from sheetgen.campaign.households.person import PREGNANCY, Marriage, Person, as_known
from sheetgen.campaign.households.succession import Reign, holder_in
from sheetgen.campaign.households.village.customs import Customs
from sheetgen.campaign.life import BORN, DIED, Life
from sheetgen.language.values import Number, as_number, display


def known_to_players(kindred: Kindred) -> list[Person]:
    """Each of the disguised has the birth, the death and the race that they seem to."""
    campaign, hidden = kindred.campaign, kindred.kept_from_players
    true = {person.id: person for person in kindred.people}
    covers, their_customs = {}, {}
    for person in as_known(true.values(), campaign.year, hidden):
        if disguise_of(campaign, kindred.characters[person.id]):
            covers[person.id], their_customs[person.id] = _cover(kindred, person)
    unseen = hidden | {id for id, person in true.items() if person.is_unborn(campaign.year)}
    known = {p.id: p for p in as_known((true | covers).values(), campaign.year, unseen)}
    if not covers:
        return list(known.values())
    of_another_race = {id for id, cover in covers.items() if cover.group != true[id].group}

    @cache
    def customs(id: int) -> Customs:
        return their_customs.get(id) or Customs(kindred.stages(true[id].group))

    links = _Links(known, covers, of_another_race, customs, campaign.year)
    return [links.fitting(person) for person in known.values()]


def reigns_as_known(
    reigns: Sequence[Reign], known: Mapping[int, Person], disguised: Collection[int], year: Number
) -> Iterator[Reign]:
    """Those begun by that year, of the people known. A disguise reigns only within its own life."""
    for reign in reigns:
        holder, late = known.get(reign.holder), known.get(reign.after or 0)
        if not holder or reign.start > year:
            continue
        if reign.end is None or reign.end > year:
            reign = reign._replace(end=None, ends_by=None)
        if holder.id in disguised:
            if holder.born is not None and holder.is_unborn(reign.start):
                reign, late = reign._replace(start=holder.born), None
            if holder_in([reign], reign.start) is None or not holder.is_alive(reign.start):
                continue
            if holder.died is not None and (reign.end is None or holder.died < reign.end):
                reign = reign._replace(end=holder.died, ends_by="death")
        is_unexplained = late and late.id in disguised and late.died != reign.start
        yield reign if late and not is_unexplained else reign._replace(after=None)


def _cover(kindred: Kindred, known: Person) -> tuple[Person, Customs]:
    campaign = kindred.campaign
    life = None if known.born is None else Life(known.born, known.died)
    inputs = seeming(campaign, kindred.characters[known.id], life).inputs
    born, human = as_number(inputs[BORN]) or 0, campaign.human_years.of(inputs)
    customs = Customs(human[0] if human else None)
    # No child comes to a village alone.
    arrived, left = (
        year if year is not None and year - born >= least else None
        for year, least in ((known.arrived, customs.earliest_wedding), (known.left, 0))
    )
    group = display(inputs.get(campaign.ruleset.group_by or "")) or None
    died = as_number(inputs.get(DIED))
    return replace(known, group=group, born=born, died=died, arrived=arrived, left=left), customs


@dataclass(frozen=True)
class _Links:
    """The parents and marriages that fit the disguises."""

    people: Mapping[int, Person]
    covers: Collection[int]
    of_another_race: Collection[int]
    customs: Callable[[int], Customs]
    year: Number

    def fitting(self, person: Person) -> Person:
        father, mother = (
            id if id is not None and self._may_be_parent(self.people[id], person) else None
            for id in (person.father, person.mother)
        )
        return replace(
            person,
            father=father,
            mother=mother,
            adopted_by=person.adopted_by & {father, mother},
            marriages=tuple(filter(None, (self._marriage(person, m) for m in person.marriages))),
        )

    def _is_grown(self, one: Person, year: Number | None) -> bool:
        if one.born is None or year is None:
            return True
        return year - one.born >= self.customs(one.id).earliest_wedding

    def _may_be_parent(self, parent: Person, child: Person) -> bool:
        ids, born = (parent.id, child.id), child.born
        if not any(id in self.covers for id in ids):
            return True
        by_blood, is_father = parent.id not in child.adopted_by, parent.id == child.father
        if by_blood and parent.group != child.group and any(i in self.of_another_race for i in ids):
            return False
        if born is None:
            return True
        if parent.died is not None and parent.died < born - PREGNANCY * is_father:
            return False
        age = 0 if parent.born is None else born - parent.born
        is_past_it = by_blood and not is_father and age > self.customs(parent.id).fertile_ages[1]
        return self._is_grown(parent, born) and not is_past_it

    def _marriage(self, person: Person, marriage: Marriage) -> Marriage | None:
        """A wedding that came too early loses its year, so that the couple stay a couple."""
        couple = person, self.people[marriage.spouse]
        masked = [one for one in couple if one.id in self.covers]
        ends = (self.year, marriage.ended, *(one.died for one in couple))
        if not all(self._is_grown(one, year) for one in masked for year in ends):
            return None
        if (wed := marriage.year) is None:
            return marriage
        if all(self._is_grown(one, wed) for one in masked):
            return marriage if all(one.is_alive(wed) for one in masked) else None
        # With no year, it would be taken to have come before any other.
        is_first = all(
            m.spouse in (person.id, marriage.spouse) for o in couple for m in o.marriages[:1]
        )
        have_met = all(o.died is None or wed < o.died for o in masked)
        return replace(marriage, year=None) if is_first and have_met else None
