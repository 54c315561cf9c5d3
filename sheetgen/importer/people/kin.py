"""Father, Mother and Spouse columns: whom they name, and what that says of missing years."""

import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil, floor

from sheetgen.engine.human_years import Scale
from sheetgen.engine.roller import Roller
from sheetgen.importer.drafts.draft import Draft
from sheetgen.importer.people.game import Game
from sheetgen.importer.people.parent_ages import USUAL_MOTHER, birth_years
from sheetgen.importer.tables.headers import Fit, Vocabulary
from sheetgen.importer.tables.listings import KIN_IDS
from sheetgen.importer.tables.table import HeadedTable
from sheetgen.importer.text import folded, unmarked
from sheetgen.importer.words import says_nothing, words
from sheetgen.language.values import Number, display, loose
from sheetgen.simulation.households.customs import Customs
from sheetgen.world.campaign import Campaign
from sheetgen.world.columns import ADOPTED_BY, MARRIAGES
from sheetgen.world.life import AGE_OF_MAJORITY, Life, children_by_parent
from sheetgen.world.person_fields import AGED, BORN, DIED, FATHER, HOUSE, MOTHER, SPOUSE, name_of
from sheetgen.world.typed_kin import TypedKin, unread_kin, with_edits

_LINKS = (FATHER, MOTHER, SPOUSE)
_ENTRY = re.compile(r"(?P<who>.*?)(?P<note>\s*\([^()]*\))?", re.DOTALL)
_YEARS_APART = 5  # of a couple, in human years


def names_kin(campaign: Campaign, tables: Sequence[HeadedTable], vocabulary: Vocabulary) -> bool:
    """Tell whether the tables link people. A Mother column of goddesses stays the GM's own."""
    taken = {*campaign.ruleset.fields, *map(loose, campaign.own_columns)}
    names, relatives = [person.name for person in campaign.people], []
    for table in tables:
        headers = list(table.headers.values())
        if vocabulary.is_export(headers) and KIN_IDS.keys() <= set(headers):
            return True
        for index, header in table.headers.items():
            meaning = vocabulary.meaning(header, exported=False)
            field = meaning.field.name if meaning and meaning.field.name not in taken else ""
            cells = (row.cell(index) for row in table.rows)
            if meaning and meaning.fit is Fit.TOLD and field in (*_LINKS, HOUSE):
                return True
            if field in vocabulary.moves:
                return True
            if field in _LINKS:
                relatives += [who for cell in cells for who, _ in _entries(cell)]
            elif vocabulary.kind_of(header) == "name" or loose(header) in words().number_headers:
                names += cells
    here = {loose(part) for name in names for part in (name, *name.split())} - {""}
    return any(loose(part) in here for who in relatives for part in (who, *who.split()[:1]))


def _entries(cell: str) -> Iterator[tuple[str, str]]:
    """Give each person in a cell, and any note in brackets after them."""
    for text in cell.split(";"):
        found = _ENTRY.fullmatch(text.strip())
        if found and not says_nothing(folded(found["who"])) and found["who"]:
            yield unmarked(found["who"]), found["note"] or ""


class _Names:
    """Says whom a table means. Its numbers are not the Roster's, and its names are its own."""

    def __init__(self, campaign: Campaign, drafts: Sequence[Draft]) -> None:
        self.ruleset = campaign.ruleset
        self.in_table = Counter(loose(draft.name) for draft in drafts)
        in_campaign = {loose(person.name) for person in campaign.people}
        self.by_number: dict[str, str] = {}
        self.by_name: dict[str, str] = {}
        for draft in drafts:
            name, label = loose(draft.name), f"{draft.name.replace(';', ',')} #{draft.id}"
            if number := _number_of(draft):
                self.by_number[number] = label
            if self.in_table[name] == 1 and name in in_campaign:
                self.by_name[name] = label

    def kin_of(self, draft: Draft) -> dict[str, str]:
        """Give their father, mother and spouses as the GM would type them in the Roster."""
        kin = {}
        for link in _LINKS:
            entries = [self._meant(who) + note for who, note in _entries(self._cell(draft, link))]
            if entries:
                kin[link] = "; ".join(entries)
        return kin

    def _cell(self, draft: Draft, link: str) -> str:
        """Give a cell for kin, with what other columns of an export add to it."""
        cell = display(draft.inputs.get(name_of(self.ruleset, link)))
        marriages = draft.written(MARRIAGES) if link == SPOUSE else ""
        if marriages and loose(cell) in loose(marriages):
            return marriages
        for header in draft.listing.headers:
            number = draft.row.cell(header.index)
            is_its_id = KIN_IDS.get(header.text) == link and loose(number) in self.by_number
            if is_its_id and ";" not in cell and not cell.endswith(")"):
                cell = f"#{number}"
        if cell and link in draft.written(ADOPTED_BY).lower() and not cell.endswith("(adopted)"):
            cell += " (adopted)"
        return f"{marriages}; {cell}" if marriages else cell

    def _meant(self, who: str) -> str:
        if "#" not in who and loose(who) in self.in_table:
            return self.by_name.get(loose(who), who)
        return self.by_number.get(loose(who.rpartition("#")[2]), who)


def _number_of(draft: Draft) -> str:
    """Give the number by which their own table knows them, if it has any."""
    own = (display(v) for h, v in draft.own.items() if loose(h) in words().number_headers)
    return loose(draft.written("id") or next(own, ""))


def _linked_lives(campaign: Campaign, drafts: Sequence[Draft]) -> list[Life]:
    """Outline everyone's life with their kin. The newcomers have no dates yet."""
    lives = list(campaign.lives.values())
    typed = {p.id: (TypedKin(), unread_kin(p)) for p in campaign.people if any(unread_kin(p))}
    for draft in drafts:
        group, _ = campaign.rules.group_and_body({**draft.inputs, "age": 0})
        lives.append(Life(draft.id, draft.name, order=len(lives), group=display(group) or None))
        typed[draft.id] = TypedKin(), TypedKin(**draft.kin)
    linked, _ = with_edits(lives, typed, campaign.recorded_to, campaign.today)
    return linked


class Families:
    """The kin of drafts that have their IDs."""

    def __init__(self, game: Game, drafts: Sequence[Draft]) -> None:
        self.game, self.campaign = game, game.campaign
        self.drafts = {draft.id: draft for draft in drafts}
        names = _Names(self.campaign, drafts)
        for draft in drafts:
            draft.kin = names.kin_of(draft)
        self.people = {life.id: life for life in _linked_lives(self.campaign, drafts)}
        self.children = children_by_parent(self.people.values())
        for draft in drafts:
            draft.mother = self.people[draft.id].mother

    def in_order(self) -> Iterator[Draft]:
        """Give those with an age first, then their kin. Date each before asking for the next."""
        undated = {
            id: None
            for id, draft in self.drafts.items()
            if not (draft.age or draft.is_ours or {BORN, AGED} & draft.inputs.keys())
        }
        yield from (draft for id, draft in self.drafts.items() if id not in undated)
        dated = (id for id in self.people if id not in undated)
        waiting = deque(other for id in dated for other in self._relatives(id))
        for start in [None, *undated]:
            waiting += [] if start is None else [start]
            while waiting:
                if (id := waiting.popleft()) in undated:
                    del undated[id]
                    self._roll_birth(id)
                    yield self.drafts[id]
                    waiting += self._relatives(id)

    def _relatives(self, id: int) -> list[int]:
        person, children = self.people[id], self.children.get(id, ())
        return [*person.parents, *(m.spouse for m in person.marriages), *(c.id for c in children)]

    def _now(self, id: int) -> Life:
        if id not in self.drafts:
            return self.people[id]
        return replace(self.people[id], born=self.drafts[id].born, died=self.drafts[id].died)

    def _roll_birth(self, id: int) -> None:
        draft, spans = self.drafts[id], list(self._spans(id))
        if not spans:
            return
        first, last = spans[0]
        # What cannot be met along with a weightier span is let go.
        for low, high in spans[1:]:
            if max(first, low) <= min(last, high):
                first, last = max(first, low), min(last, high)
        ends = (draft.died, self.campaign.today)
        last = min(last, *(floor(end) for end in ends if end is not None))
        roller, count = Roller(f"{draft.key}/age"), max(last - first, 0) + 1
        # The younger of two rolls, since more parents are young than old.
        draft.inputs[BORN] = last - min(roller.below(count), roller.below(count))
        draft.inputs["approximate"] = True
        self.game.mark_rolled(draft, "age")
        draft.tally("Rolled an age that fits their kin")

    def _scale(self, id: int) -> Scale | None:
        if id in self.drafts:
            entries = self.drafts[id].inputs
        else:
            entries = self.campaign.biography(id).recorded_entries
        life = self.campaign.rules.human_years.of(entries)
        return life[0] if life else None

    def _spans(self, id: int) -> Iterator[tuple[int, int]]:
        """Give the years of birth that each relative allows, the weightiest first."""
        person = self._now(id)
        scale = self._scale(id)
        years = Customs(scale).stages.back
        if span := birth_years(person, [self._now(c.id) for c in self.children.get(id, ())], scale):
            yield span
        for parent in map(self._now, reversed(person.parents)):
            if parent.born is not None and parent.id not in person.adopted_by:
                young, old = map(Customs(self._scale(parent.id)).stages.back, USUAL_MOTHER)
                first = ceil(parent.born + max(young, AGE_OF_MAJORITY))
                last = floor(min(parent.born + old, self.campaign.today, parent.gone))
                yield min(first, last), last
        for marriage in person.marriages:
            adult, spouse = max(years(AGE_OF_MAJORITY), AGE_OF_MAJORITY), self._now(marriage.spouse)
            wed = min(self.campaign.today, spouse.gone) if marriage.year is None else marriage.year
            if spouse.born is not None or marriage.year is not None:
                last = floor(wed - adult)
                yield min(floor(last - years(USUAL_MOTHER[1])), floor(spouse.born or last)), last
            if spouse.born is not None and spouse.group == person.group:
                apart = years(AGE_OF_MAJORITY + _YEARS_APART) - years(AGE_OF_MAJORITY)
                yield floor(spouse.born - apart), ceil(spouse.born + apart)

    def outlive_their_deeds(self) -> None:
        """Put each death that was rolled after their children's births and their weddings."""
        label = self.game.fields[DIED].label
        for id, draft in self.drafts.items():
            person = self._now(id)
            if person.died is None or label not in draft.rolled:
                continue
            deeds: list[Number | None] = [self._now(c.id).born for c in self.children.get(id, ())]
            deeds += (year for m in person.marriages for year in (m.year, self._now(m.spouse).born))
            last = max((year for year in deeds if year is not None), default=person.died)
            draft.inputs[DIED] = max(person.died, min(ceil(last), self.campaign.today))
