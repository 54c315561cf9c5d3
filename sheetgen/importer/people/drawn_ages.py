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


def drawn_age(game: Game, draft: Draft) -> Number | None:
    """Roll an age that they can have lived to. Gives None where no age fits the GM's words."""
    inputs, key, field = draft.inputs, draft.key, game.campaign.ruleset.fields["age"]
    if not draft.age and field.default != BLANK:
        game.roll_missing(draft, None)
        if (default := as_number(game.value("age")(inputs)[0])) is not None:
            return default
    roller = Roller(f"{key}/age")
    for _ in range(_TRIES):
        age = _draw(game, draft.age, inputs, roller)
        if age is None or deaths.lives_to(game.rules, inputs, key, age):
            break
    if age is not None:
        inputs["approximate"] = True
        game.mark_rolled(draft, "age")
        draft.tally("Rolled an age")
    elif draft.age and not draft.faulty:
        inputs[AGED] = written = str(inputs["age_as_written"])
        draft.complain("age", f"no age is {quoted(written)} for them. Give it in years.")
    return age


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
    shift, *starts = game.starts({**inputs, "age": 0})
    first, *later = starts[game.campaign.ruleset.categories.index(age.name) :]
    if first is None:
        return None
    start: Number = max(0, first - shift)
    end = min((other - shift for other in later if other is not None), default=None)
    if end is None:
        return max(start, villager(scale.forward(start + ahead)))
    if whole_years := range(ceil(start), ceil(end)):
        return whole_years[roller.below(len(whole_years))]
    return tidy(Fraction(start + end, 2)) if start < end else None
