"""Which traits someone shows at an age. Children have no trade, and red hair goes grey."""

from functools import cache
from typing import NamedTuple

from sheetgen.engine.evaluator import Engine, Inputs
from sheetgen.engine.human_years import AS_A_HUMAN, HumanYears, Scale
from sheetgen.language.fields import YEARS_AHEAD, entries_read
from sheetgen.language.values import Value, as_number
from sheetgen.ruleset.people.weighted import Entry
from sheetgen.world.person import Person, Sex
from sheetgen.world.traits import NO_TRAITS, Sketch, Traits

# All of these are in human years.
TALKS_FROM = 4
_USUAL_ADULTHOOD = 17  # a game's own is the start of the category that comes nearest to it
_ADULTHOOD_WITHIN = 4
_AGELESS_LOOK = 30
_WEAR_SHOWS_FROM = 30


class HumanAge(NamedTuple):
    """How far on in life someone is, in human years."""

    mind: float
    body: float
    is_grown: bool


class Pace(NamedTuple):
    """How the years of some creature compare with a human's."""

    scale: Scale
    years_ahead: float
    is_ageless: bool
    grown_at: float  # in human years


def grown_at(scale: Scale) -> float:
    """Give the human age at which childhood ends in the game that this scale belongs to."""
    nearest = min(scale.theirs[:-1], key=lambda start: abs(start - _USUAL_ADULTHOOD))
    return nearest if abs(nearest - _USUAL_ADULTHOOD) <= _ADULTHOOD_WITHIN else _USUAL_ADULTHOOD


class TraitsByAge:
    def __init__(self, engine: Engine, human_years: HumanYears) -> None:
        ruleset = engine.ruleset
        self._tables, self._human_years = ruleset.npcs.people, human_years
        self._category = engine.compile_fields(["category"])
        self._category_ages = ruleset.npcs.human_years
        nodes = [*ruleset.starts, ruleset.fields[YEARS_AHEAD].ref, ruleset.lifespan]
        if ageless := ruleset.fields.get("ageless"):
            nodes.append(ageless.ref)
        self._behind_pace = [name for name in entries_read(ruleset.fields, nodes) if name != "age"]
        self._paces: dict[tuple[Value, ...], Pace] = {}
        self._features = cache(self._features_of)

    def traits(self, person: Person, inputs: Inputs, sex: Sex | None, trade: str | None) -> Traits:
        """Give the traits of someone with a sketch. `inputs` has the years that they have lived.

        The `trade` shows once they are grown.
        """
        typed, sketch = person.traits, person.sketch
        assert sketch is not None
        age = self.human_age(inputs)
        look = self._look(sketch, age.body, sex)
        if age.is_grown:
            rolled = Traits(trade, look, sketch.manner, sketch.want)
        elif age.mind >= TALKS_FROM:
            manner = self._as_it_grows("child_manners", sketch.child_manner, age.mind)
            want = self._as_it_grows("child_wants", sketch.child_want, age.mind)
            rolled = Traits(None, look, manner, want)
        else:
            rolled = Traits(look=look)
        if typed == NO_TRAITS:
            return rolled
        pairs = zip(typed, rolled, strict=True)
        return Traits(*(dice if text is None else text or None for text, dice in pairs))

    def human_age(self, inputs: Inputs) -> HumanAge:
        lived = as_number(inputs.get("age"))
        if lived is None:
            category = str(self._category(inputs)[0] or "")
            age = float(self._category_ages.get(category, self._tables.age_in(category)))
            return HumanAge(age, age, age >= _USUAL_ADULTHOOD)
        pace, years = self.pace(inputs), float(lived)
        mind = pace.scale.forward(years)
        body = pace.scale.forward(years + pace.years_ahead) if pace.years_ahead else mind
        if pace.is_ageless:
            body = min(body, _AGELESS_LOOK)
        return HumanAge(mind, body, mind >= pace.grown_at)

    def pace(self, inputs: Inputs) -> Pace:
        """Give someone's pace. Most share it with all of their race, so it is remembered."""
        key = tuple(map(inputs.get, self._behind_pace))
        if key not in self._paces:
            scale, years_ahead = self._human_years.of(inputs) or (AS_A_HUMAN, 0)
            is_ageless = self._human_years.of_mortal(inputs) is None
            self._paces[key] = Pace(scale, years_ahead, is_ageless, grown_at(scale))
        return self._paces[key]

    def _as_it_grows(self, table: str, words: str | None, age: float) -> str | None:
        """Give a child's manner or want at this age. A youth has outgrown the first words."""
        entry = self._tables.table(table).get(words or "")
        return entry.words_at(age) if entry else words

    def _look(self, sketch: Sketch, age: float, sex: Sex | None) -> str | None:
        known, shown = self._features(sketch.body), []
        seeming_age = age + sketch.years_worn if age >= _WEAR_SHOWS_FROM else age
        for words in sketch.features:
            feature = known.get(words)
            if feature is None:  # the tables have changed since it was rolled
                shown.append(words)
            elif feature.fits(age, sex):
                shown.append(feature.words_at(seeming_age))
        return ", ".join(shown) or None

    def _features_of(self, body: str | None) -> dict[str, Entry]:
        features = dict(self._tables.table("marks"))
        for part in self._tables.looks.get(body or "", {}).values():
            features.update(part)
        return features
