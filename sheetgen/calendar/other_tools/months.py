"""The months of another tool's calendar, and their names."""

import html
import re
from collections import Counter

from sheetgen.calendar.date_words import name_key
from sheetgen.calendar.document import LONGEST_YEAR
from sheetgen.calendar.file_value import FileValue
from sheetgen.calendar.other_tools.conversion import Conversion, integer, refusal

_NUMBERED = re.compile(r"(\d{1,3})[ .:)\u2013\u2014-]+([^\W\d_].*)")


def add_timespans(converted: Conversion, listed: FileValue) -> None:
    for name, month in named_months(listed):
        days, festival = month["length"].whole(0, LONGEST_YEAR), month["type"].text("")
        also = (_unescaped(month[word]) for word in ("short", "subtitle", "alias"))
        converted.add_month(name, days, festival == "intercalary", *also)
        if (interval := integer(month["interval"], 1)) > 1:
            raise refusal(month, f"{name} comes only every {interval} years")
    if not converted.months:
        raise listed.fault("The calendar has no months. Add them, and export it again.")


def named_months(listed: FileValue) -> list[tuple[str, FileValue]]:
    """Give each month, with a name that can stand in a date."""
    months = listed.entries()
    names = _unnumbered([_unescaped(month["name"]) for month in months])
    names = [
        name if any(map(str.isalpha, name)) else f"Month {name or place}"
        for place, name in enumerate(names, 1)
    ]
    uses = Counter(map(name_key, names))
    return [
        (f"{name} after {names[place - 1]}" if uses[name_key(name)] > 1 else name, month)
        for place, (name, month) in enumerate(zip(names, months, strict=True))
    ]


def _unnumbered(names: list[str]) -> list[str]:
    """Take the number off a name such as "03 - Thaw", since it would pass for the day."""
    matches = [_NUMBERED.fullmatch(name) for name in names]
    numbers = [int(match[1]) for match in matches if match]
    bare = [match[2] if match else name for match, name in zip(matches, names, strict=True)]
    counts_up = len(numbers) > 1 and numbers[0] <= 1 and numbers == sorted(set(numbers))
    stay_apart = len(set(map(name_key, bare))) == len(set(map(name_key, names)))
    return bare if counts_up and stay_apart else names


def _unescaped(entry: FileValue) -> str:
    """Turn a month's name into plain text, since Kanka keeps it as HTML."""
    return re.sub(r"&#?\w{1,8};", lambda escape: html.unescape(escape[0]), entry.text(""))
