"""A life with History, stepped through year by year in the plainest way, and random Histories."""

from dataclasses import dataclass
from typing import NamedTuple


class Row(NamedTuple):
    year: int
    what: str
    years: int | None = None
    until: int | None = None


class Seen(NamedTuple):
    status: str
    age: int | None
    body_age: int | None


@dataclass
class PlainLife:
    born: int
    span: int  # the age of the body at which it dies
    accident: int | None = None  # the years lived at which that kills, once
    lived: int = 0
    magic: int = 0
    safe_until_lived: int = 0
    asleep_until: float = float("-inf")
    ageless_until: float = float("-inf")
    died: int | None = None

    def live(self, rows, fatal_years, last):
        """Give what is seen in each year. A year's deaths come before its rows."""
        seen = {}
        for year in range(self.born, last + 1):
            if year > self.born and self._ages_in(year - 1):
                self.lived += 1
                self._die_if_worn_out(year)
            if self.died is None and year in fatal_years and year >= self.asleep_until:
                self.died = year
            if self._ages_in(year):
                self._die_if_worn_out(year)
            for row in rows:
                if row.year == year:
                    self._take(row)
            seen[year] = self._seen(year)
        return seen

    def _ages_in(self, year):
        return self.died is None and year >= max(self.asleep_until, self.ageless_until)

    def _die_if_worn_out(self, year):
        is_due = self.lived + self.magic >= self.span
        is_due = is_due or (self.accident is not None and self.lived >= self.accident)
        if self.died is None and is_due and self.lived >= self.safe_until_lived:
            self.died = year

    def _take(self, row):
        until = float("inf") if row.until is None else row.until
        if row.what == "Returns" and self.died is not None:
            self.died, self.asleep_until, self.safe_until_lived = None, row.year, self.lived + 1
            if self.accident is not None and self.lived >= self.accident:
                self.accident = None
        elif self.died is not None:
            return
        elif row.what == "Dies":
            self.died = row.year
        elif row.what == "Stasis":
            self.asleep_until = max(self.asleep_until, until)
        elif row.what == "Stops aging":
            self.ageless_until = max(self.ageless_until, until)
        elif row.what == "Magical aging":
            self.magic = max(self.magic + row.years, -self.lived)
            if self._ages_in(row.year):
                self._die_if_worn_out(row.year)

    def _seen(self, year):
        age = (year if self.died is None else self.died) - self.born
        body = self.lived + self.magic
        status = "In stasis" if year < self.asleep_until else "Alive"
        return Seen(status if self.died is None else "Dead", age, None if body == age else body)


def random_rows(dice, born):
    """Give a few rows that overlap, share years, and now and then make no sense."""
    rows = []
    for _ in range(dice.randrange(7)):
        year = born + dice.choice([0, 5, 20, 20, 35, 50, 70, 90, 110]) + dice.randrange(3)
        what = dice.choice(["Stasis", "Stops aging", "Dies", "Returns", "Returns", "Magical aging"])
        until = dice.choice([None, year + 1, year + 15, year + 40, year + 40])
        if what == "Magical aging":
            rows.append(Row(year, what, years=dice.choice([-60, -15, 10, 40])))
        else:
            rows.append(Row(year, what, until=until if what[0] == "S" else None))
    return rows
