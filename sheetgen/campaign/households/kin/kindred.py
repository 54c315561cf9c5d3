"""The Roster's rows as people with kin: what the last command saved, and what was typed over it."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache, cached_property

from sheetgen.campaign.households import fields
from sheetgen.campaign.households.fields import (
    ARRIVED,
    FATHER,
    HOUSE,
    LEFT,
    LEFT_ALONE,
    MOTHER,
    SPOUSE,
    TRADE,
)
from sheetgen.campaign.households.kin.problems import Problem, kin_problems
from sheetgen.campaign.households.kin.prospects import Facts, Wedding, called_off, prospects
from sheetgen.campaign.households.kin.saved_kin import exact, read_saved_kin, saved_kin_of
from sheetgen.campaign.households.kin.typed_kin import TypedKin, as_typed, with_edits
from sheetgen.campaign.households.person import Group, Home, Person, Sex, among_themselves
from sheetgen.campaign.life import BIRTH, IN_DOUBT, KNOWN_AS
from sheetgen.campaign.model import Campaign, Character
from sheetgen.engine.human_years import Scale
from sheetgen.language import tree
from sheetgen.language.values import Number, Value, display, loose

_SEXES: dict[str, Sex] = {"m": "male", "male": "male", "f": "female", "female": "female"}
_SEXES |= {"man": "male", "boy": "male", "woman": "female", "girl": "female"}
_SEX_HEADERS = ("sex", "gender")


def has_kin(campaign: Campaign) -> bool:
    return fields.KIN in campaign.remembered


def enable_kin(campaign: Campaign) -> None:
    """Give the Roster its Father, Mother, Spouse and House. `fields.name_of` gives the names."""
    if not has_kin(campaign):
        campaign.remembered[fields.KIN] = str(campaign.year)
        campaign.refresh_fields()


def comes_in(campaign: Campaign, character: Character) -> Number | None:
    """For someone whom the last command rolled ahead, the year of their birth or arrival."""
    record = read_saved_kin(character.inputs.get(fields.RECORD))
    if not record or record.came is None or not has_kin(campaign):
        return None
    is_to_come = record.came > exact(campaign.remembered[fields.KIN])
    return record.came if is_to_come or record.is_off else None


def sex_in(entry: Value) -> Sex | None:
    return _SEXES.get(display(entry).strip().lower())


class Kindred:
    """Reading changes nothing in the campaign."""

    def __init__(self, campaign: Campaign, typed_in: Number | None = None) -> None:
        """`typed_in` is the year that the workbook showed, if the campaign has since moved on."""
        self.campaign, ruleset = campaign, campaign.ruleset
        self._now = campaign.year if typed_in is None else typed_in
        self.settled: Number = exact(campaign.remembered.get(fields.KIN, campaign.year))
        self.is_village = fields.VILLAGE in campaign.remembered
        self.names = {ours: fields.name_of(ruleset, ours) for ours in fields.ENTRIES}
        self.characters = dict(zip(_ids(campaign), campaign.characters, strict=True))
        self.records = {
            id: record
            for id, character in self.characters.items()
            if (record := read_saved_kin(character.inputs.get(fields.RECORD)))
            and record.id == character.inputs.get("id") == id
        }
        dated = campaign.dated_engine()
        read = [BIRTH, ruleset.group_by, "hidden", *map(self.names.get, (ARRIVED, LEFT_ALONE))]
        read += ["status", fields.LEAVING, fields.DIES, fields.UNTIL, fields.AS_ROLLED]
        ours = dated.ruleset.fields
        evaluate = dated.compile(
            [ours[name].ref if name and name in ours else tree.BLANK for name in read]
        )
        self._values = {id: evaluate(c.inputs) for id, c in self.characters.items()}
        self.facts = {id: Facts(*values[-3:]) for id, values in self._values.items()}
        self.ahead = prospects(self.records, self.settled)
        self.off = called_off(self.ahead, self.facts)
        self.stages = cache(self._stages)

    @property
    def people(self) -> list[Person]:
        """In the Roster's order, without those who are called off."""
        return self._linked[0]

    @property
    def hidden(self) -> set[int]:
        return {id for id, c in self.characters.items() if c.is_hidden(self._values[id][2])}

    @property
    def kept_from_players(self) -> set[int]:
        """The hidden, and those behind a filter, which must have no say in the dice."""
        return self.hidden | {id for id, c in self.characters.items() if c.is_filtered_out}

    def is_rolled_ahead(self, id: int, year: Number) -> bool:
        """Whether the row is only the dice's, and has not come by that year, or never will."""
        record = self.records.get(id)
        is_to_come = record is not None and record.came is not None and record.came > year
        return id in self.off or (is_to_come and self.facts[id].as_rolled)

    def is_unlinked(self, id: int, column: str) -> bool:
        """Whether what was typed there names nobody, or several."""
        return (id, column) in self._unlinked

    @cached_property
    def _unlinked(self) -> set[tuple[int, str]]:
        return {(problem.ids[0], problem.column) for problem in self._linked[1]}

    def problems(self) -> list[Problem]:
        """None of those whom the dice have yet to bring, since a command mends such itself."""
        people, unlinked = self._linked
        year = max(self.settled, self.campaign.year)
        impossible = kin_problems(people, self.stages, self.campaign.calendar)
        return unlinked + [
            p for p in impossible if not any(self.is_rolled_ahead(id, year) for id in p.ids)
        ]

    def store(self, people: Collection[Person], year: Number) -> None:
        """Write these people's kin into their rows as of `year`. Cells with a fault stay as is."""
        namesakes = Counter(loose(person.name) for person in people)
        called = {
            p.id: p.name if namesakes[loose(p.name)] == 1 and _is_plain(p.name) else ""
            for p in people
        }
        called |= {p.id: f"{p.name} #{p.id}".replace(";", ",") for p in people if not called[p.id]}
        by_id = {person.id: person for person in people}
        for person in people:
            inputs, written = self.characters[person.id].inputs, as_typed(person, called, year)
            written = self._with_lost_parents(person.id, written)
            for name, text in zip(TypedKin._fields, written, strict=True):
                if not self.is_unlinked(person.id, name):
                    inputs[self.names[name]] = text.strip() or None
            home = person.home_in(year)
            inputs[self.names[HOUSE]] = home.house
            inputs[fields.RECORD] = saved_kin_of(person, written, by_id).text
            if self.is_village:
                inputs[self.names[TRADE]] = home.trade
                self._store_coming_and_going(person, year)
        self.campaign.remembered[fields.KIN] = str(year)
        if self.is_village:
            steps = fields.ORIGIN, fields.PARTNERS
            stamps = self.campaign.dated_engine().compile_fields(steps)
            for person in people:
                inputs = self.characters[person.id].inputs
                inputs.update(zip((fields.STAMPS[s] for s in steps), stamps(inputs), strict=True))

    def _with_lost_parents(self, id: int, written: TypedKin) -> TypedKin:
        """A parent whose row was deleted is still named."""
        was = self.records[id].written if id in self.records else TypedKin()
        father, mother = (
            new or (old if old and old == self._text(self.characters[id], role) else "")
            for role, old, new in zip((FATHER, MOTHER), was, written, strict=False)
        )
        return TypedKin(father, mother, written.spouse)

    def _store_coming_and_going(self, person: Person, year: Number) -> None:
        inputs, left = self.characters[person.id].inputs, person.left
        inputs[fields.LEAVES] = None
        if person.arrived is not None:
            inputs[self.names[ARRIVED]] = person.arrived
        if left is not None and person.leaving_generated and left == person.gone:
            inputs[fields.LEAVES if left > year else self.names[LEFT]] = left
        if person.key != inputs.get(fields.KEY):
            inputs.pop(fields.KEY, None)

    @cached_property
    def _linked(self) -> tuple[list[Person], list[Problem]]:
        last_row = max((c.row or 0 for c in self.characters.values()), default=0)
        people, edits = [], {}
        for number, (id, character) in enumerate(self.characters.items(), last_row + 1):
            if id not in self.off:
                people.append(self._person(id, character, character.row or number))
                typed = TypedKin(*(self._text(character, n) for n in (FATHER, MOTHER, SPOUSE)))
                was = self.records[id].written if id in self.records else TypedKin()
                if typed != was:
                    edits[id] = was, typed
        return with_edits(among_themselves(people), edits, self.settled, self._now)

    def _text(self, character: Character, ours: str) -> str:
        entry = character.inputs.get(self.names[ours])
        return "" if entry is None else display(entry).strip()

    def _person(self, id: int, character: Character, row: int) -> Person:
        born, group, _, arrived, left_alone, status, left, died, _, as_rolled = self._values[id]
        is_unknown = status == IN_DOUBT or (self.campaign.ruleset.group_by and group is None)
        inputs, record = character.inputs, self.records.get(id)
        home = Home(*(self._text(character, name) or None for name in (HOUSE, TRADE)))
        person = Person(
            id,
            character.name,
            str((record and inputs.get(fields.KEY)) or f"{self.campaign.seed}/{id}"),
            row,
            None if group is None else str(group),
            self._sex(character) or (record.sex if record else None),
            born,
            died,
            arrived,
            left,
            record.father if record else None,
            record.mother if record else None,
            record.adopted_by if record else frozenset(),
            tuple(m for m in record.marriages if Wedding.of(id, m) not in self.off)
            if record
            else (),
            *(record.home if record else home),
            generated=bool(record and record.came is not None and as_rolled),
            leaving_generated=left is not None and inputs.get(self.names[LEFT]) is None,
            left_alone=bool(left_alone or is_unknown),
        )
        return person.moved_to(home, self.settled)

    def _sex(self, character: Character) -> Sex | None:
        """As typed, since a default is no fact. A game without sexes may have the GM's column."""
        if name := self.campaign.ruleset.npcs.sex:
            return sex_in(character.inputs.get(name))
        own = (entry for header, entry in character.own.items() if loose(header) in _SEX_HEADERS)
        return sex_in(next(own, None))

    def _stages(self, group: Group) -> Scale | None:
        members = (self.characters[p.id].inputs for p in self.people if p.group == group)
        life = self.campaign.human_years.of(next(members))
        return life[0] if life else None


def _ids(campaign: Campaign) -> Iterable[int]:
    """Those that the rows have, or that the next command will give them."""
    names = "id", "name", KNOWN_AS
    copies = [Character({n: c.inputs.get(n) for n in names}) for c in campaign.characters]
    replace(campaign, characters=copies).give_ids()
    return [id for copy in copies if isinstance(id := copy.inputs["id"], int)]


def _is_plain(name: str) -> bool:
    """Whether it would be read back as a name, and as nothing more."""
    return any(map(str.isalpha, name)) and not any(mark in name for mark in "#;(")
