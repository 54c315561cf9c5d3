"""Invented calendars, and their days written out one by one."""

from itertools import product
from random import Random

from sheetgen.calendar import Date, from_dict

VALE = {
    "name": "Vale",
    "months": {
        "Frost": 30,
        "Lantern Night": 1,
        "Thaw": 30,
        "Sower's Moon": 31,
        "Oath Day": 0,
        "Émber": 28,
        "Sowthistle": 30,
        "Harvest": {"days": 30, "also": "Reaping"},
        "Mist": 30,
        "Dark": 30,
    },
    "leap": {"month": "Oath Day", "every": 4},
    "eras": ["AR"],
}


def vale(**changes):
    return from_dict(VALE | changes)


def invent(seed):
    """A calendar's plain data. Its years are short, so that many can be counted."""
    dice = Random(seed)
    names = ["".join(letters) for letters in product("BDK", "aeo", ["ln", "rst"])]
    months = [
        {"name": name, "days": dice.randint(1, 9), "festival": dice.random() < 0.3}
        for name in dice.sample(names, dice.randint(1, 6))
    ]
    dice.choice(months)["festival"] = False
    data = {"months": months, "year_zero": dice.random() < 0.5}
    if seed % 5:
        if dice.random() < 0.5:
            leap_month = {"name": "Extra Day", "days": 0, "festival": True}
            months.insert(dice.choice([0, len(months), dice.randint(0, len(months))]), leap_month)
        else:
            leap_month = dice.choice(months)
        every = dice.randint(1, 4)
        steps = [("every", every), ("except", every * 2), ("unless", every * 6)]
        data["leap"] = dict(steps[: dice.randint(1, 3)], month=leap_month["name"])
        data["leap"]["offset"] = dice.randint(-5, 5)
    data["written"] = dice.choice(["day-month-year", "month-day-year", "year-month-day"])
    down, old = {"name": "BF", "counts_down": True}, {"name": "Old Age", "years": 7}
    new = {"name": "NA", "shown": dice.choice(["before", "after", "never"])}
    if seed % 3 == 2:
        new |= {"month": months[-1]["name"], "day": max(1, months[-1]["days"])}
    data["eras"] = dice.choice([[], [new], [down, new], [old, new], [down, old, new]])
    return data


def every_day(data, years=range(-26, 27)):
    days = []
    for year in years:
        longer = None
        if leap := data.get("leap"):
            fits = {
                word: word in leap and (year - leap["offset"]) % leap[word] == 0
                for word in ("every", "except", "unless")
            }
            if fits["unless"] or (fits["every"] and not fits["except"]):
                longer = leap["month"]
        for place, month in enumerate(data["months"], 1):
            length = month["days"] + (month["name"] == longer)
            days += [Date(year, place, day) for day in range(1, length + 1)]
    return days
