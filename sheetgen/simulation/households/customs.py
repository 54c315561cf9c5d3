"""When people marry and have children. docs/households.md gives the source of each figure."""

from collections.abc import Iterator
from math import ceil, floor, log
from typing import Protocol

from sheetgen.engine.human_years import AS_A_HUMAN, Scale
from sheetgen.engine.roller import Roller
from sheetgen.language.values import Number
from sheetgen.world.life import AGE_OF_MAJORITY, Group, Life
from sheetgen.world.person import Sex

# Ages and spans are in human years.
EARLIEST_WEDDING = 18
MEAN_WEDDING: dict[Sex, int] = {"female": 25, "male": 27}
LATEST_WEDDING = 45
NEVER_MARRY = 0.12
BETWEEN_COURTSHIPS = 3
HUSBAND_OLDER_BY = (-6, 10)
HEAD_UNTIL = 50
MOURNING = 2
MARRY_AGAIN: dict[Sex, float] = {"female": 0.4, "male": 0.7}
FERTILE_FROM, FERTILITY_STEP = 15, 5
BIRTHS_A_YEAR = (0.411, 0.460, 0.431, 0.395, 0.322, 0.167, 0.024)
FERTILITY_LEVEL = 0.85
REST_AFTER_BIRTH = 1.5
TWINS = 0.012
LODGERS_AGED = (16, 40)


class Game(Protocol):
    """All that households need of a ruleset. Each answer depends only on what is asked."""

    def make(
        self,
        key: str,
        group: Group,
        sex: Sex,
        born: Number,
        alive_in: Number,
        twin: str | None = None,
    ) -> Number | None:
        """Make a person, and give the year of their death, or None if it never comes.

        A year no later than `alive_in` says that there can be no such person. `twin` is the key
        of someone born with them.
        """

    def name(self, key: str, group: Group, sex: Sex) -> tuple[str, str]:
        """Make up a given name and a surname."""

    def sexes(self, group: Group) -> tuple[Sex, ...]:
        """Give both sexes, unless the group has only one."""

    def stages(self, group: Group) -> Scale | None:
        """Give the group's ages as human ones. None where the game gives no years."""


class Customs:
    """The human figures, in one group's own years."""

    def __init__(self, stages: Scale | None) -> None:
        self.stages = stages or AS_A_HUMAN
        age = self.stages.back
        self.years_per_human_year = (age(HEAD_UNTIL) - age(20)) / (HEAD_UNTIL - 20)
        self.earliest_wedding = max(age(EARLIEST_WEDDING), AGE_OF_MAJORITY)
        self.latest_wedding = age(LATEST_WEDDING)
        self.head_until = age(HEAD_UNTIL)
        self.rest = max(self.span(REST_AFTER_BIRTH), 2)
        self.fertile_ages = (
            max(age(FERTILE_FROM), self.earliest_wedding + 1),
            age(FERTILE_FROM + FERTILITY_STEP * len(BIRTHS_A_YEAR)),
        )

    def span(self, human_years: float) -> int:
        return max(round(human_years * self.years_per_human_year), 1)

    def wedding_age(self, roller: Roller, sex: Sex) -> int:
        gamma = -log(roller.chance() * roller.chance()) / 2
        human = EARLIEST_WEDDING + gamma * (MEAN_WEDDING[sex] - EARLIEST_WEDDING)
        return ceil(max(self.stages.back(min(human, LATEST_WEDDING - 1)), self.earliest_wedding))

    def courtships(self, person: Life, sex: Sex) -> range:
        """Give the years in which they look for a first spouse. Some never do."""
        roller = Roller(f"{person.key}/wedding")
        if person.born is None or (roller.chance() < NEVER_MARRY):
            return range(0)
        first = ceil(person.born + self.wedding_age(roller, sex))
        return range(first, ceil(person.born + self.latest_wedding), self.span(BETWEEN_COURTSHIPS))

    def courtships_after(self, person: Life, sex: Sex, late: Life) -> range:
        """Give the years in which they look for someone to follow a spouse who has died."""
        if person.born is None or late.died is None:
            return range(0)
        if Roller(f"{person.key}/after/{late.key}").chance() >= MARRY_AGAIN[sex]:
            return range(0)
        first = ceil(max(late.died + self.span(MOURNING), person.born + self.earliest_wedding))
        return range(first, ceil(person.born + self.head_until), self.span(BETWEEN_COURTSHIPS))

    def are_of_an_age(self, husband: float, wife: float) -> bool:
        least, most = HUSBAND_OLDER_BY
        return least <= self.stages.forward(husband) - self.stages.forward(wife) <= most

    def spouse_age(self, roller: Roller, age: float, sex: Sex) -> int:
        """Draw the age of a newcomer who weds someone of this age and sex."""
        least, most = HUSBAND_OLDER_BY
        older = least + (most - least) * (roller.chance() + roller.chance()) / 2
        human = self.stages.forward(age) + (older if sex == "female" else -older)
        return ceil(max(self.stages.back(human), self.earliest_wedding))

    def lodger_age(self, roller: Roller) -> int:
        youngest, oldest = LODGERS_AGED
        return floor(self.stages.back(youngest + roller.chance() * (oldest - youngest)))

    def bearing_years(self, mother: Life) -> range:
        """Give the years in which her body can bear a child. Magic makes no child a mother."""
        assert mother.born is not None
        body_born, (youngest, oldest) = float(mother.born - mother.years_ahead), self.fertile_ages
        first = max(body_born + youngest, float(mother.born) + AGE_OF_MAJORITY + 1)
        return range(ceil(first), ceil(body_born + oldest))

    def fertile_years(self, mother: Life, first: int, last: int) -> Iterator[int]:
        """Give the years in which she gives birth if she is married, rested and has room."""
        assert mother.born is not None
        born, bearing = float(mother.born - mother.years_ahead), self.bearing_years(mother)
        for year in range(max(first, bearing.start), min(last + 1, bearing.stop)):
            step = int((self.stages.forward(year - born) - FERTILE_FROM) / FERTILITY_STEP)
            rate = BIRTHS_A_YEAR[min(step, len(BIRTHS_A_YEAR) - 1)] * FERTILITY_LEVEL
            rate /= self.years_per_human_year
            # The rate is over all a wife's years, so the years of rest must be made up for.
            chance = rate / max(1 - rate * (self.rest - 1), rate)
            if Roller(f"{mother.key}/fertile/{year}").chance() < chance:
                yield year
