"""When a character was born and died, as print gives it."""

from collections.abc import Mapping
from math import floor

from sheetgen.language.values import Value, as_number
from sheetgen.printing.figures import shown
from sheetgen.world.columns import BORN_ON, DIED_ON
from sheetgen.world.person_fields import BORN, DIED


def dates_of(row: Mapping[str, Value]) -> dict[str, str]:
    """The day where the campaign has a calendar, or else the year. Text stays as it is."""
    dates = {}
    for key, day in ((BORN, BORN_ON), (DIED, DIED_ON)):
        year = as_number(row[key])
        dates[key] = shown(row[key] if year is None else row.get(day) or floor(year))
    return dates
