"""Kin as the GM types them: "Maud Harrow", "12", "Maud #12 (m. 1316); Joan", "Odo (adopted)"."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from sheetgen.errors import some_of, suggest
from sheetgen.language.values import Number, display, loose, parse_number
from sheetgen.world.kin_problems import Problem, named
from sheetgen.world.life import Life, Marriage, in_order
from sheetgen.world.person import Person

_NOTE = re.compile(r"\(\s*(?:(adopt\w*)|(?:m\.?|married)\s*(\S+?)(?:\s+to\s+(\S+?))?)\s*\)$", re.I)
_ID = re.compile(r"(?:^|#\s*)([0-9]{1,15})$")
_MOST_LISTED = 4
_MOST_SUGGESTIONS = 50  # each reads every name


class TypedKin(NamedTuple):
    father: str = ""
    mother: str = ""
    spouse: str = ""


def unread_kin(person: Person) -> TypedKin:
    """Give what was typed for their kin, where it names nobody or several."""
    return TypedKin(*(display(person.unread.get(role)) for role in TypedKin._fields))


def names_to_type(people: Collection[Life]) -> dict[int, str]:
    """Give each one's name by ID, with that ID added where the name alone would not do."""
    namesakes = Counter(loose(person.name) for person in people)
    names = {}
    for person in people:
        name = person.name
        is_plain = any(map(str.isalpha, name)) and not any(mark in name for mark in "#;(")
        if is_plain and namesakes[loose(name)] == 1:
            names[person.id] = name
        else:
            names[person.id] = f"{name} #{person.id}".replace(";", ",")
    return names


class _Link(NamedTuple):
    id: int
    adopted: bool
    year: Number | None
    ended: Number | None


def as_typed(person: Life, names: Mapping[int, str], year: Number) -> TypedKin:
    """Their kin up to that year, in the words that a GM would type."""

    def parent(id: int | None) -> str:
        return "" if id is None else names[id] + " (adopted)" * (id in person.adopted_by)

    def spouse(marriage: Marriage) -> str:
        if marriage.year is None and marriage.ended is None:
            return names[marriage.spouse]
        began = "?" if marriage.year is None else display(marriage.year)
        ended = "" if marriage.ended is None else f" to {display(marriage.ended)}"
        return f"{names[marriage.spouse]} (m. {began}{ended})"

    past = (m for m in person.marriages if m.made_by(year) or not m.generated)
    return TypedKin(parent(person.father), parent(person.mother), "; ".join(map(spouse, past)))


def with_edits(
    people: Collection[Life],
    edits: Mapping[int, tuple[TypedKin, TypedKin]],
    saved_in: Number,
    now: Number,
) -> tuple[list[Life], list[Problem]]:
    """Follow each row's cells from what they held when saved to what they hold now."""
    if not edits:
        return list(people), []
    directory, by_id = _Directory(people, max(saved_in, now)), {p.id: p for p in people}
    spouses = {}
    for id, (was, typed) in edits.items():
        if typed.father != was.father:
            by_id[id] = _with_parent(by_id[id], "father", typed.father, directory)
        if typed.mother != was.mother:
            by_id[id] = _with_parent(by_id[id], "mother", typed.mother, directory)
        if typed.spouse != was.spouse:
            links = (directory.find(by_id[id], "Spouse", text) for text in typed.spouse.split(";"))
            spouses[id] = {link.id: link for link in links if link}
    # Partings come first, so that a couple who are typed on either row stay one.
    for id, listed in spouses.items():
        for marriage in _no_longer_listed(by_id[id], listed, saved_in):
            _set_marriage(by_id, id, marriage.spouse, _struck_out(marriage, now))
    for id, listed in spouses.items():
        for link in listed.values():
            _set_marriage(by_id, id, link.id, _as_listed(by_id[id], link, saved_in))
    return list(by_id.values()), directory.problems


def _with_parent(child: Life, role: str, typed: str, directory: "_Directory") -> Life:
    link = directory.find(child, role.title(), typed)
    adopted_by = child.adopted_by - {getattr(child, role)}
    if link and link.adopted:
        adopted_by |= {link.id}
    parent: dict[str, Any] = {role: link.id if link else None}
    return replace(child, adopted_by=adopted_by, **parent)


def _no_longer_listed(person: Life, listed: Collection[int], saved_in: Number) -> list[Marriage]:
    """Give the marriages that their Spouse cell showed, and that the GM has taken out of it."""
    shown = (m for m in person.marriages if m.made_by(saved_in) or not m.generated)
    return [marriage for marriage in shown if marriage.spouse not in listed]


def _struck_out(marriage: Marriage, now: Number) -> Marriage | None:
    """End a marriage that the dice made, since it was lived. One of the GM's own never was."""
    if marriage.generated and marriage.ended is None:
        return replace(marriage, ended=max(now, marriage.year or now))
    return None


def _as_listed(person: Life, link: _Link, saved_in: Number) -> Marriage:
    known = next((m for m in person.marriages if m.spouse == link.id), None)
    if not known or (known.generated and not known.made_by(saved_in)):
        return Marriage(link.id, link.year, link.ended)
    if link.year is None and link.ended is None:
        return known
    # A date is typed with only a few decimals.
    if known.year is not None and display(known.year) == display(link.year):
        return replace(known, ended=link.ended)
    return replace(known, year=link.year, ended=link.ended, generated=False)


def _set_marriage(people: dict[int, Life], one: int, other: int, marriage: Marriage | None) -> None:
    """On both rows. None takes it away."""
    for id, spouse in ((one, other), (other, one)):
        by_spouse = {m.spouse: m for m in people[id].marriages}
        if marriage:
            home = (
                by_spouse[spouse].home if marriage.home and spouse in by_spouse else marriage.home
            )
            by_spouse[spouse] = replace(marriage, spouse=spouse, home=home)
        else:
            by_spouse.pop(spouse, None)
        people[id] = replace(people[id], marriages=in_order(by_spouse.values()))


class _Directory:
    def __init__(self, people: Collection[Life], year: Number) -> None:
        """Of namesakes, those whom the dice bring only after `year` are not meant."""
        self.year = year
        self.by_id = {person.id: person for person in people}
        self.by_name: dict[str, list[Life]] = {}
        self.by_word: dict[str, list[Life]] = {}
        self.problems: list[Problem] = []
        for person in people:
            self.by_name.setdefault(_plain(person.name), []).append(person)
            for word in set(map(_plain, person.name.split())):
                self.by_word.setdefault(word, []).append(person)

    def find(self, asker: Life, column: str, typed: str) -> _Link | None:
        text = typed.strip()
        note = _NOTE.search(text)
        adopted, *years = note.groups() if note else (None, None, None)
        text = text[: note.start()].strip() if note else text
        if not text:
            return None
        year, ended = (parse_number(each) if each else None for each in years)
        found = self._called(text, asker)
        if len(found) == 1:
            return _Link(found[0].id, bool(adopted), year, ended)
        if found:
            listed = [f"{named(person)} with ID {person.id}" for person in found]
            why = f"could be {some_of(listed)}. Type the ID instead."
        else:
            names = (person.name for person in self.by_id.values())
            hint = suggest(text, names) if len(self.problems) < _MOST_SUGGESTIONS else ""
            why = "is not in the roster. Add a row for them, or clear the cell."
            why += f" {hint}" if hint.startswith("Did") else ""
        ids = (asker.id, *(person.id for person in found[:_MOST_LISTED]))
        message = f'{named(asker)}: the {column}, "{text}", {why}'
        self.problems.append(Problem(ids, message, column.lower()))
        return None

    def _called(self, text: str, asker: Life) -> list[Life]:
        number = _ID.search(text)
        found = self.by_name.get(_plain(text), [])
        if number and (int(number[1]) in self.by_id or not found):
            return [self.by_id[id] for id in [int(number[1])] if id in self.by_id]
        found = found or self.by_word.get(_plain(text), [])
        found = [p for p in found if not p.generated or p.came <= self.year] or found
        # A son may have his father's name.
        if len(found) == 2 and asker.id in (found[0].id, found[1].id):
            return [person for person in found if person.id != asker.id]
        return found


def _plain(name: str) -> str:
    return loose(name) or name.casefold()
