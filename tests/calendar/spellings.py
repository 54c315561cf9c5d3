"""Dates as GMs type them into one cell."""

from sheetgen.calendar import write_date, write_year


def spellings_of(date, calendar):
    """Each that can have no other meaning, given a year that is too large for a day."""
    month, year, day = calendar.months[date.month - 1].name, write_year(date, calendar), date.day
    ending = {1: "st", 2: "nd", 3: "rd"}.get(day, "th")
    found = [
        write_date(date, calendar),
        f"{day} {month} {year}",
        f"{month} {day}, {year}",
        f"the {day}{ending} of {month}, {year}",
        f"Fifth-day, {day} {month} {year}",
        f" {day}{month.upper()}  {year.lower()}",
        f"{year}-{month}-{day}",
    ]
    if year.isdecimal() and calendar.festivals_numbered is not None:
        counted = [m.name for m in calendar.months if calendar.festivals_numbered or not m.festival]
        if month in counted:
            found.append(f"{year}-{counted.index(month) + 1:02}-{day:02}")
    return found


def jumbled(dice, calendar):
    """Pieces of dates in any order, most of which are none."""
    names = [one.name for one in (*calendar.months, *calendar.eras)]
    numbers = ["0", "1", "2", "03", "5", "9", "12", "31", "32", "45", "007", "410", "1492", "-7"]
    kinds = [numbers, numbers, numbers, names, names, ["2nd", "the", "of", "x", "@"]]
    between = dice.choice([" ", " ", " ", "-", "/", ", ", "."])
    pieces = (dice.choice(dice.choice(kinds)) for _ in range(dice.randint(1, 4)))
    return dice.choice(["", "", "", "Friday, "]) + between.join(pieces)
