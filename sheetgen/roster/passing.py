"""Time passing for a whole roster."""

from dataclasses import dataclass, field

from sheetgen.engine.evaluator import Inputs
from sheetgen.engine.events import OLD_AGE
from sheetgen.errors import SheetgenError
from sheetgen.roster import calendar, limits
from sheetgen.roster.campaign import Campaign, Character, Entry
from sheetgen.roster.chronicle import Line, Narrator, death_words
from sheetgen.roster.completing import Completer
from sheetgen.roster.fates import ordinary_death, store_fates
from sheetgen.roster.mortality import CAUSE
from sheetgen.ruleset.values import Number, Value, display, tidy


@dataclass
class _Stretch:
    """Some years of one life."""

    inputs: Inputs
    lines: list[Line] = field(default_factory=list)
    death: tuple[Number, str] | None = None  # the age and the cause


def advance(campaign: Campaign, years: Number) -> list[Entry]:
    """Move the year, and run events from where they stopped: the GM may have typed a later one."""
    if not 0 <= years <= limits.YEARS_AT_ONCE:
        raise SheetgenError(
            f"{display(years)} years cannot pass. Give 0 to {limits.YEARS_AT_ONCE:,}. "
            "To look back, type an earlier Campaign year in the workbook."
        )
    campaign.give_ids()
    clock = _Clock(campaign, tidy(campaign.year + years))
    entries = [
        entry
        for character in campaign.track("Passing time", campaign.characters)
        for entry in clock.run(character)
    ]
    if years:
        campaign.compare_year = campaign.year
    campaign.year, campaign.events_year = clock.until, max(clock.until, clock.ran_to)
    store_fates(campaign, campaign.characters)
    return sorted(entries, key=lambda entry: (entry.year, entry.id))


class _Clock:
    def __init__(self, campaign: Campaign, until: Number) -> None:
        self.campaign, self.until = campaign, until
        self.ran_to = campaign.events_ran_to
        self.narrator = Narrator(campaign.engine)
        self.completer = Completer(campaign, with_defaults=False)
        dated = campaign.dated_engine()
        self.dates = dated.compile_fields(
            [calendar.BIRTH, calendar.LAST_AGE, calendar.FATE_BASIS, "died", "spared", "mortality"]
        )
        self.age = dated.compile_fields(["age"])

    def run(self, character: Character) -> list[Entry]:
        inputs, now = character.inputs, self.campaign.year
        self._fix_birth(character)
        birth, last_age, basis, died, spared, mortality = self.dates(inputs)
        if birth is None or (died is not None and died <= min(now, self.ran_to)):
            return []
        stamp = inputs.get(calendar.FATE_STAMP)
        if stamp != basis and last_age is not None and birth + last_age <= self.ran_to:
            # They were alive in that year, so an edit has left this fate behind.
            inputs["fate"] = None
        if died is None:
            self.completer.complete(character, max(now - birth, 0), {})
        last_age = self.dates(inputs)[1]

        # Up to the campaign year the GM has seen who lives, and that stands.
        key = self.campaign.key(character)
        ran_to = self.ran_to if stamp else max(self.ran_to, now)
        seen_to = max(ran_to, now)
        ends_as_shown = last_age is not None and (died is not None or birth + last_age <= seen_to)
        if died is not None:
            life = self._live(
                inputs, key, ran_to - birth, min(died, self.until) - birth, True, None
            )
            if died <= self.until:
                life.lines.append((last_age, f"Dies, aged {last_age // 1}", "", ""))
        elif ends_as_shown:
            life = self._live(inputs, key, ran_to - birth, last_age, False, mortality)
            if not life.death or life.death[0] != last_age:
                life = self._live(inputs, key, ran_to - birth, last_age, True, None)
                cause = CAUSE if last_age == inputs.get("fate") else OLD_AGE
                life.death = last_age, cause
                life.lines.append((last_age, death_words(cause, last_age), "", ""))
        else:
            ages = ran_to - birth, seen_to - birth, self.until - birth
            life = self._live(inputs, key, ages[0], ages[2], spared, mortality)
            if life.death and life.death[0] <= ages[1] and ages[0] < ages[1]:
                life = self._live(inputs, key, ages[1], ages[2], spared, mortality)
        character.inputs = dict(life.inputs)
        if life.death:
            character.inputs |= {"died": tidy(birth + life.death[0]), "cause": life.death[1]}
        return [
            Entry(tidy(birth + age), inputs["id"], character.name, *words)
            for age, *words in life.lines
        ]

    def _fix_birth(self, character: Character) -> None:
        """An age that is tied to no year is today's; it must be tied before the year moves."""
        inputs, year = character.inputs, self.campaign.year
        if inputs.get("born") is not None:
            return
        if inputs.get("aged") is not None:
            if inputs.get("in_year") is None:
                inputs["in_year"] = year
        elif self.age(inputs)[0] is not None:
            self.completer.complete(character, None, {})
            inputs["born"] = tidy(year - self.age(inputs)[0])

    def _live(
        self, inputs: Inputs, key: str, start: Number, end: Number, spared: bool, mortality: Value
    ) -> _Stretch:
        life = _Stretch(inputs)
        if start < 0 <= end:
            life.lines.append((0, "Is born", "", ""))
        age = max(start, 0)
        if end < age:
            return life
        ordinary = None if spared else ordinary_death(self.campaign, inputs, key, mortality, age)
        end = end if ordinary is None else min(end, ordinary)
        for outcome in self.campaign.events.between(inputs, key, age, end, spared=spared):
            assert outcome.age is not None
            life.lines += self.narrator.growing(life.inputs, age, outcome.age)
            life.lines += self.narrator.event(outcome, outcome.age)
            life.inputs, age = outcome.after, outcome.age
            if outcome.cause:
                life.death = age, outcome.cause
                return life
        life.lines += self.narrator.growing(life.inputs, age, end)
        if end == ordinary:
            life.death = end, CAUSE
            life.lines.append((end, death_words(CAUSE, end), "", ""))
        return life
