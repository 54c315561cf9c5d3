"""The ages of people who are made up."""

from math import ceil

from sheetgen.engine.evaluator import Inputs
from sheetgen.engine.human_years import Scale
from sheetgen.engine.roller import Roller
from sheetgen.language.bands import TOP, read_band
from sheetgen.language.fields import YEARS_AHEAD
from sheetgen.language.tree import BLANK, Node
from sheetgen.language.values import Number, Value, as_number
from sheetgen.world.mortality import Profile
from sheetgen.world.rules import Rules

YOUNG_ADULTS = (18, 28)  # in human years


class Ages:
    """Nobody is drawn younger than their first category, or than the age `least` gives."""

    def __init__(
        self, rules: Rules, profile: Profile, least: Node = BLANK, *, only_grown: bool = False
    ) -> None:
        self.rules, self.profile, self._only_grown = rules, profile, only_grown
        ruleset = rules.ruleset
        self._starts = rules.engine.compile([ruleset.fields[YEARS_AHEAD].ref, *ruleset.starts])
        self._least = rules.engine.compile([least])

    def villager(self, inputs: Inputs, roller: Roller) -> Value:
        return self._living(inputs, roller, self._youngest(inputs, roller))

    def young_adult(self, inputs: Inputs, roller: Roller) -> Value:
        youngest, oldest = YOUNG_ADULTS
        age = round(self._scale(inputs).back(youngest + roller.chance() * (oldest - youngest)))
        return max(age, ceil(self._youngest(inputs, roller)))

    def within(self, wanted: str, inputs: Inputs, roller: Roller) -> Value:
        """Draw an age in a category or a range such as 45-59, unless they have no such category."""
        names, starts = self.rules.ruleset.categories, self._true_starts(inputs)
        first: Number | None
        if wanted in names:
            first, *later = starts[names.index(wanted) :]
            end = min((start for start in later if start is not None), default=TOP)
        elif band := read_band(wanted):
            first, end = band.first, band.end
        else:
            return None
        if first is None or (first := max(first, 0)) >= end:
            return None
        if end >= TOP:
            return self._living(inputs, roller, first)
        years = range(ceil(first), ceil(end))
        return years[roller.below(len(years))] if years else first

    def _living(self, inputs: Inputs, roller: Roller, youngest: Number) -> int:
        scale = self._scale(inputs)
        human_age = self.profile.living_age(roller, youngest=scale.forward(float(youngest)))
        return max(int(scale.back(human_age)), ceil(youngest))

    def _scale(self, inputs: Inputs) -> Scale:
        return self.rules.traits_by_age.pace(inputs).scale

    def _true_starts(self, inputs: Inputs) -> list[Number | None]:
        ahead, *starts = self._starts({**inputs, "age": 0})
        if not ahead:
            return starts
        return [None if start is None else start - ahead for start in starts]

    def _youngest(self, inputs: Inputs, roller: Roller) -> Number:
        first = min((s for s in self._true_starts(inputs) if s is not None), default=0)
        if self._only_grown:
            pace = self.rules.traits_by_age.pace(inputs)
            first = max(first, ceil(round(pace.scale.back(pace.grown_at), 8)))
        return max(0, first, as_number(self._least(inputs, roller)[0]) or 0)
