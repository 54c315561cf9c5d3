"""A campaign: a ruleset, its settings, the year and the people."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property, partial
from hashlib import blake2b
from typing import Any, NamedTuple, TypeVar

from sheetgen.campaign import limits
from sheetgen.campaign.calendar import Calendar
from sheetgen.campaign.calendar.cells import settings_of
from sheetgen.campaign.calendar.fields import keep_fates
from sheetgen.campaign.fields.death import ATTEMPT, luck_inputs, luck_of
from sheetgen.campaign.fields.death_odds import DeathOdds, death_odds
from sheetgen.campaign.fields.problems import SOMEONE_ELSE
from sheetgen.campaign.fields.roster import with_roster_fields
from sheetgen.campaign.households.fields import KEY, STAMPS, add_kin
from sheetgen.campaign.life import (
    BIRTH,
    CAMPAIGN_YEAR,
    COMPARE_YEAR,
    KNOWN_AS,
    LAST_AGE,
    RAN_TO,
    START_YEAR,
    Life,
)
from sheetgen.campaign.mortality import ILLNESS
from sheetgen.engine.evaluator import Engine, Inputs
from sheetgen.engine.events import OLD_AGE, Events
from sheetgen.engine.human_years import HumanYears
from sheetgen.engine.roller import Roller
from sheetgen.errors import SheetgenError, suggest
from sheetgen.language.values import Number, Value, loose, tidy
from sheetgen.ruleset.model import Ruleset

DEFAULT_YEAR = 1000
IS_BORN = "Is born"  # a chronicle line, which households tell more fully
RECORD_SHEET = "sheetgen"  # the hidden sheet that makes a workbook a campaign's save file
# A GM's own characters get an id from their name, so no other row has a say in their dice.
_NAMED_IDS = range(200_000, 1_000_000)

_ODDS, _ODDS_FOR, _SPARES = "death odds", "death odds are for", "spare rows made"
_odds_by_rules: dict[str, dict[str, Any]] = {}  # they take a third of a second to find

Item = TypeVar("Item")
# Called with what is being done, how many are done, and how many there are.
Progress = Callable[[str, int, int], None]


@dataclass
class Character:
    inputs: dict[str, Value]  # as typed, the roster's fields included
    own: dict[str, Value] = field(default_factory=dict)  # the GM's columns, by header
    row: int | None = None  # in the table or workbook that it was read from
    out_of_sight: bool = False  # their row was hidden by hand, and not by a filter
    is_filtered_out: bool = False  # a filter hides their row, and the GM may have done so too

    @property
    def name(self) -> str:
        name = self.inputs.get("name")
        return "" if name is None else str(name).strip()

    def is_hidden(self, mark: Value) -> bool:
        """`mark` is what the engine makes of Hidden. Any but No hides, even a misspelt one."""
        return mark is not False or self.out_of_sight

    def is_kept_from_players(self, mark: Value) -> bool:
        """A filter counts too, since the file does not say what hid a row."""
        return self.is_hidden(mark) or self.is_filtered_out


class ChronicleLine(NamedTuple):
    """One line of the chronicle."""

    year: Number
    id: Value
    name: str
    what: str
    before: str = ""
    after: str = ""


class Retold(ChronicleLine):
    """A line of years that had passed once already, so that the Chronicle sheet has it."""


@dataclass
class Campaign:
    ruleset: Ruleset
    seed: str
    year: Number
    settings: dict[str, Value] = field(default_factory=dict)
    characters: list[Character] = field(default_factory=list)
    own_columns: list[str] = field(default_factory=list)
    compare_year: Value = None
    next_id: int = 1
    progress: Progress | None = None
    remembered: dict[str, Any] = field(default_factory=dict)  # JSON, saved with the workbook
    start_year: Value = None
    as_written: Ruleset | None = None  # the rules before any edit on the Rules sheet
    calendar: Calendar | None = None
    leftovers: list[Character] = field(default_factory=list)  # rows with entries but no person

    @cached_property
    def engine(self) -> Engine:
        """The ruleset alone, which is given an age and knows no calendar."""
        return Engine(self.ruleset, self.settings)

    @cached_property
    def events(self) -> Events:
        return Events(self.engine)

    @cached_property
    def causes(self) -> set[str]:
        """Of death, in the rules' own words. Any other is the GM's, and may tell a secret."""
        steps = (step for event in self.ruleset.events.values() for step in event.steps)
        return {
            OLD_AGE,
            ILLNESS,
            *(s.dies.data for s in steps if s.dies.op == "const" and s.dies.data),
        }

    @cached_property
    def human_years(self) -> HumanYears:
        return HumanYears(self.engine, Engine(self.as_written or self.ruleset, self.settings))

    @cached_property
    def dated_ruleset(self) -> Ruleset:
        written = self.as_written or self.ruleset
        odds = DeathOdds(**self.remembered.get(_ODDS, {}))
        kin = partial(add_kin, remembered=self.remembered, own_columns=self.own_columns)
        fates = partial(keep_fates, also=(SOMEONE_ELSE, *STAMPS))
        extras = [kin, fates] if self.calendar else [kin]
        span = self.human_years.last_start
        return with_roster_fields(self.events, written, odds, span, extras, self.calendar)

    @property
    def dated_settings(self) -> Inputs:
        years = {CAMPAIGN_YEAR: self.year, COMPARE_YEAR: self.compare_year}
        years[START_YEAR] = self.start_year
        return self.settings | years | (settings_of(self.calendar, years) if self.calendar else {})

    def dated_engine(self) -> Engine:
        """The ruleset with the calendar, for the year as it now stands."""
        return Engine(self.dated_ruleset, self.dated_settings)

    def refresh_fields(self) -> None:
        """After a change to what `dated_ruleset` is made from, such as a calendar or a title."""
        vars(self).pop("dated_ruleset", None)

    def refresh_odds(self) -> None:
        """Formulas draw a typed person's death from a table, which must follow the rules."""
        described = repr((self.ruleset.text, self.ruleset.rule_tables))
        rules = blake2b(described.encode()).hexdigest()[:16]
        if self.events.fatal_event and self.remembered.get(_ODDS_FOR) != rules:
            if rules not in _odds_by_rules:
                _odds_by_rules[rules] = asdict(death_odds(self.ruleset))
            self.remembered |= {_ODDS: _odds_by_rules[rules], _ODDS_FOR: rules}
            self.refresh_fields()

    def give_luck(self) -> None:
        """With it, a row whose edits undo what was rolled ahead draws a new death by itself."""
        names = luck_inputs(self.dated_ruleset)
        for character in self.characters:
            inputs = character.inputs
            if inputs.get("id") is not None and None in map(inputs.get, names):
                character.inputs = luck_of(names, self.key(character)) | inputs

    def spare_row(self, saved: Inputs) -> dict[str, Value]:
        """The hidden inputs that make a whole person of whoever is typed into it."""
        names = luck_inputs(self.dated_ruleset)
        inputs = {name: saved.get(name) for name in names}
        if None in inputs.values():
            self.remembered[_SPARES] = number = self.remembered.get(_SPARES, 0) + 1
            inputs = luck_of(names, f"{self.seed}/spare/{number}")
        # Whoever is typed after this save is alive in this year.
        return inputs | ({} if self.year == self.start_year else {RAN_TO: self.year})

    def key(self, character: Character) -> str:
        attempt = character.inputs.get(ATTEMPT)
        key = character.inputs.get(KEY) or f"{self.seed}/{character.inputs['id']}"
        return f"{key}/{attempt}" if attempt else str(key)

    def lives(self) -> Callable[[Character], Life | None]:
        """Each one's life, with the death that is in store. None if the birth is unknown."""
        evaluate = self.dated_engine().compile_fields([BIRTH, LAST_AGE])

        def life_of(character: Character) -> Life | None:
            birth, last_age = evaluate(character.inputs)
            if birth is None:
                return None
            return Life(birth, None if last_age is None else tidy(birth + last_age))

        return life_of

    def track(self, task: str, items: Sequence[Item]) -> Iterator[Item]:
        for done, item in enumerate(items):
            if self.progress and not done % 250:
                self.progress(task, done, len(items))
            yield item

    def make_room(self, newcomers: int) -> None:
        if len(self.characters) + newcomers > limits.CHARACTERS:
            raise SheetgenError(
                f"A roster holds {limits.CHARACTERS:,} characters at most. Split it in two."
            )

    def give_ids(self) -> None:
        """Give an id to each row that has none, or that was copied along with another's."""
        taken: set[int] = set()
        lacking = []
        originals_first = sorted(self.characters, key=lambda c: c.inputs.get(KNOWN_AS) != c.name)
        for character in originals_first:
            given = character.inputs.get("id")
            if type(given) is int and given not in taken:
                taken.add(given)
            else:
                lacking.append(character)
        rollers: dict[str, Roller] = {}
        for character in lacking:
            roller = rollers.setdefault(character.name, Roller(f"id/{character.name}"))
            while (new := _NAMED_IDS[roller.below(len(_NAMED_IDS))]) in taken:
                pass
            taken.add(new)
            character.inputs["id"] = new

    def find(self, who: str) -> Character:
        """By name or id; failing that, by a part of the name that only one character has."""
        tests: list[Callable[[Character], bool]] = [
            lambda character: character.name.casefold() == who.strip().casefold(),
            lambda character: str(character.inputs.get("id")) == who.strip().removeprefix("#"),
            lambda character: (
                bool(loose(who))
                and loose(who) in map(loose, (character.name, *character.name.split()))
            ),
        ]
        for test in tests:
            found = list(filter(test, self.characters))
            if len(found) == 1:
                return found[0]
            if found:
                listed = ", ".join(f"{c.inputs.get('id')} ({c.name})" for c in found[:8])
                raise SheetgenError(f'"{who}" could be {len(found)} people. Give an ID: {listed}.')
        names = (character.name for character in self.characters)
        raise SheetgenError(f'Nobody in the roster is called "{who}". {suggest(who, names)}')
