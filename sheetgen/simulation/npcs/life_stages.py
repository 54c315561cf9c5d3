"""Ages as positions in life, which suit any race: 3,250 is a quarter through the third category."""

from bisect import bisect_right

from sheetgen.engine.human_years import AS_A_HUMAN, Scale
from sheetgen.world.mortality import OLDEST, PROFILES, VILLAGE
from sheetgen.world.rules import Rules
from sheetgen.world.traits_by_age import grown_at

STEPS = 1_000  # in each category
AGES = 100  # that a list of positions has


class LifeStages:
    """A human's categories in one game, and where in them the people of a village are."""

    def __init__(self, rules: Rules) -> None:
        ruleset, years = rules.as_written, rules.human_years
        count = len(ruleset.categories)
        human = list(years.human_starts)
        if ruleset.chosen_category:
            said, tables = ruleset.npcs.human_years, ruleset.npcs.people
            human = [said.get(name, tables.age_in(name)) for name in ruleset.categories]
        end = round(human[count] or OLDEST) if years.lifespan else OLDEST
        # In whole human years, with the end of the last. One that humans skip has no length.
        self.starts = [end]
        for start in reversed(human[:count]):
            later = self.starts[0]
            self.starts.insert(0, later if start is None else min(max(round(start), 0), later))
        scale = AS_A_HUMAN if ruleset.chosen_category else Scale(human, human)
        self.grown_at = min(grown_at(scale), self.starts[-1] - 1)

    def position(self, age: float) -> int:
        """Give the position of a human of this age."""
        rank = min(max(bisect_right(self.starts, age), 1), len(self.starts) - 1)
        return self._within(rank, age)

    def _within(self, rank: int, age: float) -> int:
        start, end = self.starts[rank - 1 : rank + 1]
        passed = int(STEPS * (age - start) / (end - start)) if end > start else 0
        return rank * STEPS + min(max(passed, 0), STEPS - 1)

    def of_the_grown(self) -> list[int]:
        """Give positions that are spread as those of a village's grown people."""
        ages = PROFILES[VILLAGE].living_ages(self.grown_at, self.starts[-1], AGES)
        return [max(self.position(age), self.position(self.grown_at)) for age in ages]

    def of_category(self, rank: int) -> list[int]:
        """Give the same for those in one category, counting from 1."""
        start, end = self.starts[rank - 1 : rank + 1]
        if start == end:
            return [rank * STEPS + n * STEPS // AGES for n in range(AGES)]
        return [self._within(rank, age) for age in PROFILES[VILLAGE].living_ages(start, end, AGES)]
