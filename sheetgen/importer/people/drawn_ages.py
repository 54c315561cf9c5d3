"""Rolling an age for someone whose list gives none, or only words such as "30s" and "Old"."""

from fractions import Fraction
from math import ceil, floor

from sheetgen.engine.evaluator import Inputs
from sheetgen.engine.roller import Roller
from sheetgen.importer.cells.ages import Age, Between, InCategory, Stage
from sheetgen.importer.drafts.draft import Draft
from sheetgen.importer.people.game import Game
from sheetgen.importer.text import quoted
from sheetgen.language.tree import BLANK
from sheetgen.language.values import Number, as_number, tidy
from sheetgen.simulation import death as deaths
from sheetgen.simulation.npcs.ages import YOUNG_ADULTS
from sheetgen.world.mortality import PROFILES, VILLAGE
from sheetgen.world.person_fields import AGED

_TRIES = 30
_VERY_OLD = 85  # in human years


def drawn_age(game: Game, draft: Draft) -> Number | None:
    """Roll an age that they can have lived to. Gives None where no age fits the GM's words."""
    inputs, key = draft.inputs, draft.key
    if not draft.age and (default := _default_age(game, draft)) is not None:
        return default
    roller = Roller(f"{key}/age")
    for _ in range(_TRIES):
        age = _draw(game, draft.age, inputs, roller)
        if age is None or deaths.lives_to(game.rules, inputs, key, age):
            break
    return age


def take_drawn_age(game: Game, draft: Draft) -> Number | None:
    """Roll an age, and tell the GM of it."""
    age = drawn_age(game, draft)
    if age is None and draft.age and not draft.faulty:
        draft.inputs[AGED] = written = str(draft.inputs["age_as_written"])
        draft.complain("age", f"no age is {quoted(written)} for them. Give it in years.")
    elif age is not None and (draft.age or age != _default_age(game, draft)):
        draft.inputs["approximate"] = True
        game.mark_rolled(draft, "age")
        draft.tally("Rolled an age")
    return age


def _default_age(game: Game, draft: Draft) -> Number | None:
    if game.campaign.ruleset.fields["age"].default == BLANK:
        return None
    game.roll_missing(draft, None)
    return as_number(game.value("age")(draft.inputs)[0])


def ages_meant(game: Game, draft: Draft) -> range:
    """Give the whole years that words such as "30s" or "Old" stand for, if there are any."""
    age, life = draft.age, game.rules.human_years.of(draft.inputs)
    if isinstance(age, Between):
        return range(ceil(age.first * age.unit), floor(age.last * age.unit) + 1)
    if not life:
        return range(0)
    scale, ahead = life
    if isinstance(age, Stage):
        first, end = (scale.back(human) - ahead for human in (age.first, age.last + 1))
        return range(max(0, floor(first)), ceil(end))
    if not isinstance(age, InCategory) or not (span := _span_of(game, age, draft.inputs)):
        return range(0)
    start, until = span
    if until is None:
        return range(ceil(start), ceil(max(start + 1, scale.back(_VERY_OLD) - ahead)))
    return range(ceil(start), ceil(until))


def _span_of(game: Game, age: InCategory, inputs: Inputs) -> tuple[Number, Number | None] | None:
    """Give the ages at which a category starts and ends for someone, if they have it."""
    shift, *starts = game.starts({**inputs, "age": 0})
    first, *later = starts[game.campaign.ruleset.categories.index(age.name) :]
    if first is None:
        return None
    end = min((other - shift for other in later if other is not None), default=None)
    return max(0, first - shift), end


def _draw(game: Game, age: Age | None, inputs: Inputs, roller: Roller) -> Number | None:
    if isinstance(age, Between):
        return tidy((age.first + roller.below(age.last - age.first + 1)) * age.unit)
    if not (life := game.rules.human_years.of(inputs)):
        return None
    scale, ahead = life

    def villager(youngest: float) -> int:
        return floor(scale.back(PROFILES[VILLAGE].living_age(roller, youngest)) - ahead)

    if isinstance(age, Stage):
        human = age.first + roller.chance() * (age.last + 1 - age.first)
        return max(0, floor(scale.back(human) - ahead))
    if not isinstance(age, InCategory):
        return max(0, ceil(scale.back(YOUNG_ADULTS[0]) - ahead), villager(YOUNG_ADULTS[0]))
    if not (span := _span_of(game, age, inputs)):
        return None
    start, end = span
    if end is None:
        return max(start, villager(scale.forward(start + ahead)))
    if whole_years := range(ceil(start), ceil(end)):
        return whole_years[roller.below(len(whole_years))]
    return tidy(Fraction(start + end, 2)) if start < end else None
