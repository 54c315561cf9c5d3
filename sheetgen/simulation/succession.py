"""Who holds a title, from one death to the next."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from sheetgen.language.values import Number
from sheetgen.world.life import PREGNANCY, Life, children_by_parent, known_sexes
from sheetgen.world.person import Sex
from sheetgen.world.reigns import Reign

LAWS = ("eldest", "sons-first", "male-line", "female-line", "youngest", "seniority")
_ONLY: dict[str, Sex] = {"male-line": "male", "female-line": "female"}


@dataclass(frozen=True)
class Grant:
    """A stretch in which a title passes by its law. The workbook's Kin sheet does the same."""

    holder: Life  # at the start
    start: Number
    stop: Number | None
    claimants: Sequence[Life]  # the named holder, then all in line, with the dead and unborn
    followers: Mapping[int, int]  # how many of the claimants straight after each descend from them
    links: Mapping[int, int]  # the parent or child through whom each has their claim
    line: Collection[int]  # the whole family, with those whom the law bars

    def in_line_after(self, holder: int) -> list[Life]:
        """Give their own descendants, and then everyone else."""
        place = [person.id for person in self.claimants].index(holder)
        end = place + 1 + self.followers.get(holder, 0)
        return [*self.claimants[place + 1 : end], *self.claimants[:place], *self.claimants[end:]]

    def reigns(self) -> Iterator[Reign]:
        holder, start, stop, after = self.holder, self.start, self.stop, None
        while holder.died is not None and (stop is None or holder.died < stop):
            end = max(holder.died, start)
            heir = self.heir(holder, end)
            yield Reign(holder.id, start, end, after, "death" if heir else "no heir")
            if not heir:
                return
            holder, after = heir, holder.id
            start = end if heir.born is None else max(end, heir.born)
            if stop is not None and start >= stop:
                return
        yield Reign(holder.id, start, stop, after, None if stop is None else "passed on")

    def rests_on(self, year: Number) -> set[int]:
        """Give the holders up to that year, and the kin through whom the title came to them."""
        found = [reign.holder for reign in self.reigns() if reign.start <= year]
        for id in found:
            if id in self.links and self.links[id] not in found:
                found.append(self.links[id])
        return set(found)

    def heir(self, late: Life, year: Number) -> Life | None:
        """Give the first in line who is alive, or failing all others a child who is on the way."""
        left = [p for p in self.in_line_after(late.id) if not p.is_dead(year)]
        for by in (year, year + PREGNANCY):
            if heir := next((person for person in left if not person.is_unborn(by)), None):
                return heir
        return None


class Succession:
    """Puts families in line. The adopted inherit like any others, and so do those who left."""

    def __init__(self, people: Collection[Life]) -> None:
        self._people = {person.id: person for person in people}
        self._children = children_by_parent(people)
        self._sexes = known_sexes(people)

    def grant(
        self, holder: Life, law: str, start: Number, stop: Number | None, earlier: Grant | None
    ) -> Grant:
        """Put a holder's kin in line. To name someone outside the earlier line starts a new one."""
        if earlier and holder.id in earlier.line:
            line = earlier.line
        else:
            line = self._walk(holder, law, None)
        links = {id: link for id, link in self._walk(holder, law, line).items() if link is not None}
        heirs = [self._people[id] for id in links if self._may_hold(id, law)]
        followers: Counter[int] = Counter()
        if law == "seniority":
            heirs.sort(key=lambda person: person.seniority)
        else:
            for heir in reversed(heirs):
                if links[heir.id] in heir.parents:
                    followers[links[heir.id]] += 1 + followers[heir.id]
        return Grant(holder, start, stop, [holder, *heirs], followers, links, line)

    def _walk(self, named: Life, law: str, line: Collection[int] | None) -> dict[int, int | None]:
        """Go down from the holder, then up a parent at a time. Gives whom each is reached from."""
        reached: dict[int, int | None] = {}
        below: int | None = None
        for top in self._up(named, law, line):
            waiting = [(top, below)]
            while waiting:
                person, link = waiting.pop()
                if person.id not in reached:
                    reached[person.id] = link
                    waiting += ((child, person.id) for child in reversed(self._ranked(person, law)))
            below = top.id
        return reached

    def _may_hold(self, id: int, law: str) -> bool:
        return law not in _ONLY or self._sexes.get(id) == _ONLY[law]

    def _ranked(self, parent: Life, law: str) -> list[Life]:
        children = [c for c in self._children.get(parent.id, ()) if self._may_hold(c.id, law)]
        if law == "sons-first":
            children.sort(key=lambda child: self._sexes.get(child.id) != "male")
        if law == "youngest":
            children.sort(key=lambda child: (child.born is not None, child.seniority), reverse=True)
        return children

    def _up(self, person: Life, law: str, line: Collection[int] | None) -> Iterator[Life]:
        """Go up by the parent in the line or, before there is a line, by that of their house."""
        seen = set()
        while person.id not in seen:
            seen.add(person.id)
            yield person
            ids = {"male-line": (person.father,), "female-line": (person.mother,)}
            parents = [
                self._people[id]
                for id in (ids.get(law, person.parents) if line is None else person.parents)
                if id is not None and id in self._people and (line is None or id in line)
            ]
            if not parents:
                return
            child = person
            person = min(
                parents,
                key=lambda p: (p.house != child.house, not p.parents, p.surname != child.surname),
            )
