"""Everyone whom a reader may hear of, as they are in the campaign year."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from sheetgen.campaign.calendar.view_dates import day_of, year_of
from sheetgen.campaign.disguises import disguise_of
from sheetgen.campaign.households.kin.kindred import Kindred, has_kin, sex_in
from sheetgen.campaign.households.known_to_players import known_to_players, reigns_as_known
from sheetgen.campaign.households.person import Person, Sex, as_known, known_sexes
from sheetgen.campaign.households.succession import Reign, Succession
from sheetgen.campaign.households.titles import titles_of
from sheetgen.campaign.life import BORN, DEAD, DIED
from sheetgen.campaign.model import Campaign, Character
from sheetgen.campaign.view import View, view_of
from sheetgen.language.values import Number, Value, as_number, display

NAMELESS = "Someone"


@dataclass(frozen=True)
class Cast:
    view: View
    people: dict[int, Person]  # by ID, in the Roster's order
    rows: dict[int, dict[str, Value]]
    characters: dict[int, Character]
    reigns: Mapping[str, list[Reign]]  # by title, up to this year

    @property
    def year(self) -> Number:
        return self.view.year

    @cached_property
    def sexes(self) -> dict[int, Sex]:
        return known_sexes(self.people.values())

    @cached_property
    def titles(self) -> dict[int, list[str]]:
        """All that each has ever held."""
        held: dict[int, list[str]] = {}
        for title, reigns in self.reigns.items():
            for holder in dict.fromkeys(reign.holder for reign in reigns):
                held.setdefault(holder, []).append(title)
        return held

    def year_words(self, moment: Number) -> str:
        return year_of(moment, self.view.calendar)

    def date_words(self, moment: Number) -> str:
        """A whole number may stand for any day of its year."""
        calendar = self.view.calendar
        return day_of(moment, calendar) if calendar and moment % 1 else self.year_words(moment)

    def is_hidden(self, id: int) -> bool:
        """From players, which only the GM's cast can tell."""
        return self.rows[id].get("hidden") not in (None, False)


def cast_of(campaign: Campaign, *, for_gm: bool) -> Cast:
    campaign.give_ids()
    view, ruleset = view_of(campaign, for_gm=for_gm), campaign.ruleset
    kindred = Kindred(campaign) if has_kin(campaign) else None
    kin = (
        {p.id: p for p in (kindred.people if for_gm else known_to_players(kindred))}
        if kindred
        else {}
    )
    people, rows, characters = [], {}, {}
    for place, (row, character) in enumerate(zip(view.rows, view.characters, strict=True), 1):
        id = character.inputs["id"]
        assert isinstance(id, int)
        rows[id], characters[id] = row, character
        sex = sex_in(row.get(ruleset.npcs.sex or ""))
        person = kin[id] if kindred else Person(id, "", sex=sex)
        if kindred and not (for_gm or sex):  # it may come from a column of the GM's own
            record = kindred.records.get(id)
            person = replace(person, sex=record.sex if record else None)
        people.append(
            replace(
                person,
                name=" ".join(character.name.split()) or NAMELESS,
                row=place,
                group=display(row.get(ruleset.group_by or "")) or None,
                born=as_number(row[BORN]),
                died=as_number(row[DIED]) if row["status"] == DEAD else None,
            )
        )
    known = {person.id: person for person in as_known(people, campaign.year)}
    reigns = _reigns(kindred, known, for_gm=for_gm) if kindred else {}
    return Cast(view, known, rows, characters, reigns)


def _reigns(
    kindred: Kindred, known: Mapping[int, Person], *, for_gm: bool
) -> dict[str, list[Reign]]:
    campaign = kindred.campaign
    if not (titles := titles_of(campaign)):
        return {}
    succession = Succession(kindred.people)
    disguised = {id for id in known if not for_gm and disguise_of(campaign, kindred.characters[id])}
    return {
        title.name: list(reigns_as_known(succession.reigns(title), known, disguised, campaign.year))
        for title in titles
    }
