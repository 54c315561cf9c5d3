"""A GEDCOM date in the words that a GM would type under Born or Died."""

import re
from contextlib import suppress

from sheetgen.calendar import Calendar, Date, read_date, write_date
from sheetgen.calendar.gregorian import MONTH_CODES, is_gregorian
from sheetgen.errors import SheetgenError

# 1750/51 is a year in two styles.
_DATE = re.compile(
    r"(?:(?:@#D)?(?:GREGORIAN|JULIAN)@? )?"
    rf"(?:(?:(?P<day>\d\d?) )?(?P<month>{'|'.join(MONTH_CODES)})[A-Z]* )?"
    r"(?P<year>-?\d{1,7})(?:/\d+)?(?P<bc> ?B\.? ?C\.?(?:E\.?)?)?"
)
_RANGE = re.compile(r"(?:BET\w*\.?|FROM) (.+) (?:AND|TO) (.+)")
_QUALIFIED = re.compile(r"(ABT|ABOUT|EST|CAL|BEF|BEFORE|AFT|AFTER|FROM|TO)\.? (.+)")
_QUALIFIERS = {"BEF": "before", "TO": "before", "AFT": "after", "FRO": "after"}
_WITH_PHRASE = re.compile(r"(?:INT )?([^()]*?) ?\((.*)\)", re.IGNORECASE)
_FRENCH_MONTHS = "VEND|BRUM|FRIM|NIVO|PLUV|VENT|GERM|FLOR|PRAI|MESS|THER|FRUC|COMP"
# Each is known by its name or by its months, since many programs leave the name out.
_OTHER_CALENDARS = {
    "French Republican": rf"FRENCH_R|#DFRENCH|\b({_FRENCH_MONTHS})\b",
    "Hebrew": r"HEBREW|\b(TSH|CSH|KSL|TVT|SHV|ADR|ADS|NSN|IYR|SVN|TMZ|AAV|ELL)\b",
    "Roman": r"@#DROMAN@",
    "unknown": r"@#D(?!GREGORIAN|JULIAN)",
}
_CALENDAR_NAME = re.compile(r"@#D[^@]*@ ?|\b(?:FRENCH_R|HEBREW) ")


def date_in_words(text: str, calendar: Calendar | None) -> str:
    """Give "before 1340" for BEF 1340. Gives nothing for what is no date of the format."""
    text = " ".join(text.split())
    if phrased := _WITH_PHRASE.fullmatch(text):
        if date := exact_date(text, calendar):
            return _written(date, calendar)
        text = phrased[1] or phrased[2]
    upper = text.upper()
    for name, sign in _OTHER_CALENDARS.items():
        if re.search(sign, upper):
            return f"{_CALENDAR_NAME.sub('', text)} ({name} calendar)"
    if between := _RANGE.fullmatch(upper):
        first, last = (_plain_date(end, calendar) for end in between.groups())
        if first and last:
            years = (_written(Date(end.year), calendar) for end in (first, last))
            return f"between {' and '.join(years)}"
    if (qualified := _QUALIFIED.fullmatch(upper)) and (date := _plain_date(qualified[2], calendar)):
        return _qualified(_QUALIFIERS.get(qualified[1][:3], "about"), date, qualified[2], calendar)
    date = _plain_date(upper, calendar)
    return _written(date, calendar) if date else ""


def exact_date(text: str, calendar: Calendar | None) -> Date | None:
    """Read all of a date that the calendar can, which may be the words in brackets."""
    if not (phrased := _WITH_PHRASE.fullmatch(text)):
        return _plain_date(text.upper(), calendar)
    if calendar and phrased[2] != "0":
        with suppress(SheetgenError):
            return read_date(phrased[2], calendar)
    return _plain_date((phrased[1] or phrased[2]).upper(), calendar)


def rough_date(text: str, calendar: Calendar | None) -> Date | None:
    """Read a date that may be only "about" right."""
    qualified = _QUALIFIED.fullmatch(text.upper())
    is_about = qualified and qualified[1][:3] not in _QUALIFIERS
    return exact_date(qualified[2] if qualified and is_about else text, calendar)


def _qualified(word: str, date: Date, text: str, calendar: Calendar | None) -> str:
    """Word a date's bound in whole years. Before 3 May 1340 may still be in 1340."""
    assert date.year is not None
    if word == "about":
        return f"about {_written(date, calendar)}"
    has_month = any(month in text for month in MONTH_CODES)
    year = date.year + has_month * (1 if word == "before" else -1)
    return f"{word} {_written(Date(year), calendar)}"


def _plain_date(text: str, calendar: Calendar | None) -> Date | None:
    """Read a date's year, and under the Gregorian calendar its day too."""
    if not (found := _DATE.fullmatch(text)):
        return None
    year = int(found["year"])
    if not (calendar and is_gregorian(calendar)):
        return Date(-year if found["bc"] else year)
    # The format counts its years from AD 1, whatever eras the calendar has.
    year = 1 - year if found["bc"] else year
    month = MONTH_CODES.index(found["month"]) + 1 if found["month"] else None
    date = Date(year, month, int(found["day"]) if found["day"] else None)
    return Date(year) if calendar.why_not(date) else date


def _written(date: Date, calendar: Calendar | None) -> str:
    text = write_date(date, calendar) if calendar else str(date.year)
    return "year 0" if text == "0" else text  # a bare 0 under Died may stand for nothing
