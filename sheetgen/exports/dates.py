"""A view's dates and ages as an export gives them under a calendar."""

from dataclasses import replace

from sheetgen.calendar.date_text import year_of
from sheetgen.language.values import as_number
from sheetgen.world.columns import BIRTHDAY, BORN_ON, DIED_ON
from sheetgen.world.person_fields import BORN, DIED, IN_YEAR
from sheetgen.world.view import View


def with_dates(view: View, *, in_words: bool) -> View:
    """Ages are whole years. `in_words` puts the written dates in place of the numbers."""
    if not view.calendar:
        return view
    swaps = {BORN: BORN_ON, DIED: DIED_ON} if in_words else {}
    years = view.kin_years if in_words else ()
    rows = [dict(row) for row in view.rows]
    for row in rows:
        row |= {n: v // 1 for n in ("age", IN_YEAR) if (v := as_number(row.get(n))) is not None}
        if (born := as_number(row[BORN])) is not None and row[BIRTHDAY] is None:
            row[BORN] = born // 1
        row |= {n: year_of(v, view.calendar) for n in years if (v := as_number(row[n])) is not None}
        row |= {name: row.pop(words, None) or row[name] for name, words in swaps.items()}
    return replace(
        view, rows=rows, columns=[c for c in view.columns if c.key not in swaps.values()]
    )
