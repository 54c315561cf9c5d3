"""Rows named as books print them: 5 or less, 6-8, 9+, and 2, 12."""

import re
from dataclasses import replace
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from sheetgen.language import limits
from sheetgen.language.spelling import plain_numbers
from sheetgen.language.tables import Column, Table
from sheetgen.language.tree import ExpressionError, Kind
from sheetgen.language.values import Number, display, parse_number

LAST = "_to"  # the column with each row's last number. Empty: it holds up to the next row
BOTTOM = -limits.NUMBER  # where a row starts that has no lower end
TOP = limits.NUMBER

_N = r"([-+]?\d+(?:\.\d+)?)"
_RANGE = re.compile(rf"{_N} ?(?:-|to|\.\.) ?{_N}")
_AT_MOST = re.compile(
    rf"{_N} ?(?:-|(?:or|and) (?:less|fewer|lower|under|below|younger))|(?:up to|<=|≤) ?{_N}"
)
_AT_LEAST = re.compile(
    rf"{_N} ?(?:\+|(?:or|and) (?:more|higher|over|above|up|older))|(?:>=|≥) ?{_N}"
)
_UNDER = re.compile(rf"(?:under|below|less than|<) ?{_N}")
_OVER = re.compile(rf"(?:over|above|more than|>) ?{_N}")


class Band(NamedTuple):
    first: Number
    last: Number

    @property
    def end(self) -> Number:
        """The least number past it. 6-8 holds 8.5, as it would an age."""
        return floor(self.last) + 1

    def __str__(self) -> str:
        first, last = display(self.first), display(self.last)
        if self.first <= BOTTOM:
            return "any" if self.last >= TOP else f"{last} or less"
        if self.last >= TOP:
            return f"{first} or more"
        return first if first == last else f"{first}{' to ' if self.first < 0 else '–'}{last}"


def up_to(first: Number, end: Number) -> Band:
    return Band(first, TOP if end > TOP else max(first, ceil(end) - 1))


def read_band(text: str) -> Band | None:
    text = re.sub(r"(?<=\+) (?:years|yrs)$", "", plain_numbers(text.strip().lower()))
    if (alone := parse_number(text)) is not None:
        return Band(alone, alone)
    for pattern in (_RANGE, _AT_MOST, _AT_LEAST, _UNDER, _OVER):
        if found := pattern.fullmatch(text):
            first, *others = (parse_number(group) or 0 for group in found.groups() if group)
            if others:  # percentile dice show 100 as 00
                return Band(*sorted((first, 100 if found[2] == "00" else others[0])))
            return {
                _AT_MOST: Band(BOTTOM, first),
                _AT_LEAST: Band(first, TOP),
                _UNDER: up_to(BOTTOM, first),
                _OVER: Band(floor(first) + 1, TOP),
            }[pattern]
    return None


def read_range(text: str) -> Band | None:
    """Read ages such as 17-25 or 51+ where a formula may stand. A lone number or 60-5 is none."""
    plain = plain_numbers(text.strip().lower())
    ends = _RANGE.fullmatch(plain)
    is_sum = ends and (parse_number(ends[1]) or 0) >= (parse_number(ends[2]) or 0)
    return None if is_sum or parse_number(plain) is not None else read_band(text)


def start_of_range(text: str, before: str | None) -> Number | None:
    """Give the age at which a category starts, if it is written as a range.

    "Up to 50" starts where the range `before` it ends, or at birth if no category is before it.
    """
    ages = read_range(text)
    if ages is None:
        return None
    if ages.first > BOTTOM or before is None:
        return max(ages.first, 0)
    earlier = read_range(before)
    may_mean_onwards = plain_numbers(text).strip().endswith("-")
    if may_mean_onwards or earlier is None or earlier.last >= ages.last:
        raise ExpressionError(
            f'"{text}" does not say where this category starts. Write that age, or both ends.'
        )
    return earlier.end


def _named(table: Table, *, is_literal: bool) -> list[tuple[Band, str]] | None:
    named = []
    # On percentile dice, 99,100 is two totals.
    is_percentile = all(int(n) <= 100 for key in table.rows for n in re.findall(r"\d+", key))
    is_percentile &= not any(",0" in key for key in table.rows)
    plain = {
        key: key if is_literal or is_percentile or key == "99,100" else plain_numbers(key)
        for key in table.rows
    }
    for key in table.rows:
        for piece in re.split(r", ?(?:or )?| or (?=[-+\d])", plain[key]):
            if not (band := read_band(piece)):
                return None
            is_hundred = piece == "00" and key != next(iter(table.rows))
            named.append((Band(100, 100) if is_hundred else band, key))
    named.sort(key=lambda pair: (pair[0].first, -pair[0].last))
    # "Or less" alone may stand over rows that are named by their lowest numbers.
    skipped = int(named[0][0].first == BOTTOM)
    lone = named[skipped:]
    if all(parse_number(plain[key]) is not None for _, key in lone):
        ends = [*(band.first for band, _ in lone[1:]), TOP + 1]
        named[skipped:] = [(up_to(b.first, e), k) for (b, k), e in zip(lone, ends, strict=False)]
    return named


def as_bands(table: Table, *, is_literal: bool = False) -> Table | None:
    """The table with a row for each stretch of numbers. Of two rows, the later to start wins."""
    if not (named := _named(table, is_literal=is_literal)):
        return None
    stretches: list[tuple[Band, str]] = []
    warnings = []
    edges = sorted({edge for band, _ in named for edge in (band.first, band.end)})
    is_for_d66 = (edges[0], edges[-1]) == (11, 67)
    for first, end in pairwise(edges):
        keys = [key for band, key in named if band.first <= first < band.end]
        here = up_to(first, end)
        if not keys:
            if not (is_for_d66 and _is_skipped_by_d66(here)):
                warnings.append(f"no row holds {here}. Add one, or widen the row beside it.")
            continue
        if len(keys) > 1 and first.denominator == 1:
            warnings.append(
                f'"{keys[-2]}" and "{keys[-1]}" both hold {here}. It counts as "{keys[-1]}".'
            )
        if stretches and stretches[-1][1] == keys[-1] and stretches[-1][0].end == first:
            here = Band(stretches.pop()[0].first, here.last)
        stretches.append((here, keys[-1]))
    rows = {
        str(band.first): {LAST: None if band.last >= TOP else band.last, **table.rows[key]}
        for band, key in stretches
    }
    columns = {LAST: Column(LAST, "Up to", Kind.NUMBER), **table.columns}
    return replace(table, columns=columns, rows=rows, numeric=True, warnings=tuple(warnings))


def _is_skipped_by_d66(gap: Band) -> bool:
    return gap.first % 10 == 7 and gap.last == gap.first + 3


def bands_of(table: Table) -> dict[str, Band]:
    """What each row of a numbered table holds."""
    starts = [parse_number(key) or 0 for key in table.rows]
    bands = {}
    for key, start, following in zip(table.rows, starts, [*starts[1:], TOP + 1], strict=True):
        last = table.rows[key].get(LAST)
        end = min(following, floor(last) + 1) if isinstance(last, Number) else following
        bands[key] = up_to(start, end)
    return bands


def as_printed(table: Table) -> Table:
    """Its rows named by their numbers again. Two far apart that say the same are one."""
    names: dict[tuple[object, ...], list[Band]] = {}
    for key, band in bands_of(table).items():
        cells = tuple(cell for name, cell in table.rows[key].items() if name != LAST)
        names.setdefault(cells, []).append(band)
    columns = {name: column for name, column in table.columns.items() if name != LAST}
    rows = {
        ", ".join(map(str, bands)): {name: table.rows[first][name] for name in columns}
        for bands in names.values()
        for first in table.rows
        if parse_number(first) == bands[0].first
    }
    return replace(table, columns=columns, rows=rows, numeric=False, places={})
