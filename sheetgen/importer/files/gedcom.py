"""A GEDCOM file of any version, as the rows of a table with Father, Mother and Spouse columns."""

import re
from collections import Counter
from contextlib import suppress

from gedcom_lite import GedcomDocument, Structure  # type: ignore[import-untyped]

from sheetgen.calendar import Calendar, Date, read_date, write_date
from sheetgen.calendar.gregorian import MONTH_CODES, is_gregorian
from sheetgen.errors import SheetgenError

COLUMNS = ("ID", "Name", "Sex", "Born", "Died", "Status", "Father", "Mother", "Spouse")
NAMELESS = "Unknown"

_SEXES = {"M": "Male", "F": "Female"}
_DEATHS = ("DEAT", "BURI", "CREM")
_NOT_BY_BLOOD = ("adopted", "foster")
# The first date of a range, whose year is its last number. 1750/51 is a year in two styles.
_YEAR = re.compile(r"(-?\d{1,7})(?:/\d+)?\s*(B\.?\s?C\.?(?:E\.?)?)?\s*(?:$|\(|AND\b|TO\b)", re.I)
_GREGORIAN = re.compile(
    rf"(?:(?:(?P<day>\d\d?) )?(?P<month>{'|'.join(MONTH_CODES)}) )?"
    r"(?P<year>0*[1-9]\d{0,6})(?P<bc> ?B\.?C\.?)?"
)
_ANSI = re.compile(rb"^\s*1 CHAR (ANSI|(IBM )?WINDOWS)", re.M | re.I)
_INDENTS = re.compile(rb"(?m)^[ \t]+")


def read_gedcom(data: bytes, source: str, calendar: Calendar | None = None) -> list[dict[str, str]]:
    """Give a row for each person, with their kin as a GM would type them.

    Only those who share a name have an ID, by which their kin name them.
    """
    document = _parse(data, source)
    people = {r.xref or str(n): r for n, r in enumerate(document.find_records("INDI"))}
    if not people:
        raise SheetgenError(f"{source} has no people in it.")
    rows = {xref: _row(record, calendar) for xref, record in people.items()}
    namesakes = Counter(row["Name"].casefold() for row in rows.values())
    labels = {}
    for id, (xref, row) in enumerate(rows.items(), 1):
        labels[xref] = row["Name"].replace(";", " ")
        if namesakes[row["Name"].casefold()] > 1:
            row["ID"] = str(id)
            labels[xref] += f" #{id}"

    for family in document.find_records("FAM"):
        couple = {
            column: xref
            for column, tag in (("Father", "HUSB"), ("Mother", "WIFE"))
            if (xref := _text(family, tag)) in rows
        }
        if len(couple) == 2 and _text(family, "_STAT").upper() != "NOT MARRIED":
            wed = _moment(family.find("MARR"), calendar)
            parted = _moment(family.find("DIV"), calendar)
            note = f" (m. {wed}{parted and f' to {parted}'})" if wed else ""
            one, other = couple.values()
            for xref, spouse in ((one, other), (other, one)):
                spouses = (rows[xref]["Spouse"], labels[spouse] + note)
                rows[xref]["Spouse"] = "; ".join(filter(None, spouses))
        for child in (line.text().strip() for line in family.find_all_children("CHIL")):
            for column, xref in couple.items() if child in rows else ():
                adopted = _is_adopted(people[child], family.xref, column)
                # A row has room for two parents, and those who raised the child come first.
                if adopted or not rows[child][column]:
                    rows[child][column] = labels[xref] + " (adopted)" * adopted
    return list(rows.values())


def _parse(data: bytes, source: str) -> GedcomDocument:
    # Many programs write these two ways, which the standard and the library leave out.
    if _ANSI.search(data) and not data.startswith(b"\xef\xbb\xbf"):
        data = data.decode("cp1252", "replace").encode("utf-8-sig")
    if b"\0" not in data:
        data = _INDENTS.sub(b"", data)
    try:
        document = GedcomDocument.parse(data)
    except ValueError as error:
        raise SheetgenError(
            f"{source} is not a GEDCOM file, which starts with the line 0 HEAD. Export it again."
        ) from error
    if any("TRLR" in warning for warning in document.parse_warnings):
        raise SheetgenError(f"{source} is cut short: it lacks the line 0 TRLR. Export it again.")
    return document


def _row(person: Structure, calendar: Calendar | None) -> dict[str, str]:
    name = person.find("NAME")
    whole = _text(person, "NAME").replace("/", " ").strip()
    if name and not whole:
        whole = f"{_text(name, 'GIVN')} {_text(name, 'SURN')}"
    died = _date(person.find("DEAT"), calendar)
    is_dead = any(person.find(tag) is not None and _text(person, tag) != "N" for tag in _DEATHS)
    extras = {
        "Race": _text(person, "_RACE"),
        "Year arrived": _date(person.find("IMMI"), calendar),
        "Year left": _date(person.find("EMIG"), calendar),
        "Seems": _text(person, "_SEEMS"),
        "Hidden": "Yes" if "confidential" in _text(person, "RESN").lower() else "",
    }
    return dict.fromkeys(COLUMNS, "") | {
        **{column: text.replace("@@", "@") for column, text in extras.items() if text},
        "Name": " ".join(whole.replace("@@", "@").split()) or NAMELESS,
        "Sex": _SEXES.get(_text(person, "SEX").upper()[:1], ""),
        "Born": _date(person.find("BIRT"), calendar) or _year(person.find("CHR")),
        "Died": died,
        "Status": "Dead" if is_dead and not died else "",
    }


def _text(record: Structure, tag: str) -> str:
    line = record.find(tag)
    return line.text().strip() if line else ""


def _date(event: Structure | None, calendar: Calendar | None) -> str:
    """Give an event's date in the calendar's words, or else its year."""
    if calendar and (date := _read_date(event, calendar)):
        return write_date(date, calendar)
    return _year(event)


def _moment(event: Structure | None, calendar: Calendar | None) -> str:
    """Give an event's date as a number of years, which is how a Spouse cell holds a wedding."""
    if calendar and (date := _read_date(event, calendar)):
        return str(calendar.moment(date))
    return _year(event)


def _read_date(event: Structure | None, calendar: Calendar) -> Date | None:
    """Read all of a date that the calendar can, which may be the words in brackets."""
    text = _text(event, "DATE") if event else ""
    if text == "(0)":  # the year that the format lacks, and that the calendar may call -1
        return Date(0)
    found = _GREGORIAN.fullmatch(text.upper())
    if found and is_gregorian(calendar):
        # The format counts its years from AD 1, whatever eras the calendar has.
        year = 1 - int(found["year"]) if found["bc"] else int(found["year"])
        month = MONTH_CODES.index(found["month"]) + 1 if found["month"] else None
        date = Date(year, month, int(found["day"]) if found["day"] else None)
        return None if calendar.why_not(date) else date
    with suppress(SheetgenError):
        return read_date(text.rpartition("(")[2].rstrip(")"), calendar)
    return None


def _year(event: Structure | None) -> str:
    date = _text(event, "DATE") if event else ""
    found = _YEAR.search(date.removeprefix("(").removesuffix(")") if date[:1] == "(" else date)
    return str(-int(found[1]) if found[2] else int(found[1])) if found else ""


def _is_adopted(child: Structure, family: str | None, column: str) -> bool:
    for event in child.find_all_children("ADOP"):
        if (link := event.find("FAMC")) and link.text().strip() == family:
            return _text(link, "ADOP").upper() != {"Father": "WIFE", "Mother": "HUSB"}[column]
    links = (link for link in child.find_all_children("FAMC") if link.text().strip() == family)
    return any(_text(link, "PEDI").lower() in _NOT_BY_BLOOD for link in links)
