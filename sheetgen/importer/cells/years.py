"""Years of birth and death, which GMs write with an era, in a date or among other words."""

import re
from dataclasses import dataclass

from sheetgen.calendar import Date
from sheetgen.calendar.date_reader import without_spreadsheet_extras
from sheetgen.errors import SheetgenError
from sheetgen.importer.cells.ages import read_decade, without_hedges
from sheetgen.importer.cells.quantities import read_number, unreadable
from sheetgen.importer.text import keyed, quoted, split_aside
from sheetgen.importer.words import words
from sheetgen.language.values import Number, loose

# Capitals only, or "30 ago" would have an era.
_ERA = re.compile(r"\b\d?(?:[A-Z]\.?){1,4}(?= -?\d)|(?:(?<=\d)|(?<=\d) \d?)(?:[A-Z]\.?){1,4}(?!\w)")
# Beside a day or other words, only three digits or more are surely a year.
_LONG_YEAR = re.compile(r"(?:(?<![\w.])-)?(?<!\d)(?!(?<=\d[,.])\d{3}(?!\d))\d{3,6}(?!\d)", re.ASCII)
_WITH_ERAS = "Or list the eras in a calendar, and give it with --calendar."


@dataclass(frozen=True)
class WrittenYear:
    number: Number
    era: str = ""
    approximate: bool = False
    in_part: bool = False  # the cell says more than the year
    span: int = 1  # "1340s" is any of ten years
    date: Date | None = None  # by the campaign's calendar


def read_year(written: str, campaign_year: Number | None) -> WrittenYear:
    """Read a year, where no calendar names the months. Raises ValueError with the way out."""
    text, era = without_spreadsheet_extras(keyed(written)), ""
    if (number := read_number(text.casefold())) is not None:
        return WrittenYear(number)
    if (found := _ERA.search(text)) and loose(found[0]) not in words().not_eras:
        text, era = text[: found.start()] + text[found.end() :], loose(found[0]).upper()
    text = " ".join(text.casefold().split())
    said = re.findall(r"[a-z]+", text)
    era = next((word.upper() for word in said if word in words().backward_eras), era)
    main, aside = main_and_aside(text)
    bare = without_hedges(main)
    is_hedged = bare != main or "?" in text or not set(said).isdisjoint(words().about)
    years = _LONG_YEAR.findall(text)
    if set(said).isdisjoint(words().not_in_years) and len(years) <= 1:
        if (number := read_number(bare)) is not None and (
            not aside or not years or years[0] in main.replace(",", "")
        ):
            return WrittenYear(number, era, is_hedged, in_part=main != text)
        if decade := read_decade(bare.removeprefix("the ")):
            return WrittenYear(decade.first, era, True, True, decade.last - decade.first + 1)
        # A date still to come is one that a spreadsheet made out of something else.
        if years and (campaign_year is None or int(years[0]) <= campaign_year):
            return WrittenYear(int(years[0]), era, is_hedged, in_part=True)
    raise unreadable(written, "a year", "1340 or -20")


def main_and_aside(text: str) -> tuple[str, str]:
    """The "c. 1340" and "fever" of "died c. 1340 (fever)"."""
    main, aside = split_aside(text)
    first, _, rest = main.partition(" ")
    return (rest if loose(first) in words().before_years else main), aside


def latest_year_in(written: str) -> int | None:
    """The 1371 of "before 1371"."""
    years = _LONG_YEAR.findall(written) if "ago" not in written.casefold() else []
    return max(map(int, years), default=None)


def admit_era(eras: dict[str, str], era: str, written: str, place: str) -> None:
    """Years can only be subtracted when all count forward from the same moment.

    `eras` holds where each was first seen.
    """
    if era.lower() in words().backward_eras:
        raise SheetgenError(
            f"{place}: {quoted(written)} counts backwards. Write such years as plain numbers "
            "below 0, like -30, and give the campaign year on the same scale.",
            remedy=_WITH_ERAS,
        )
    eras.setdefault(era, f"{quoted(written)} ({place})")
    if (first := next(iter(eras))) != era:
        raise SheetgenError(
            f"{place}: {quoted(written)} and {eras[first]} are in two eras, {era} and {first}. "
            "Write every year in one of them; those before it began are below 0, like -30.",
            remedy=_WITH_ERAS,
        )
