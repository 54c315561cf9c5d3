"""The rulesets of every release still load, and make the same people from the same seed."""

import csv
import json
import re
from math import ceil

import pytest

import sheetgen
from sheetgen.ruleset.load import load_ruleset
from tests.campaigns import run
from tests.ruleset.drafts import ROOT, SHIPPED, draft, values

pytestmark = pytest.mark.usefixtures("few_spare_rows")

FIXTURES = ROOT / "tests" / "fixtures"
RELEASED = sorted(FIXTURES.glob("rulesets-*/*.yaml"))
DISTINCT = list({path.read_bytes(): path for path in RELEASED}.values())
# Since 1.0, old age kills in these games, and that example's NPCs have no policy of their own.
CHANGED = ("rulesets-1.0/cphera", "rulesets-1.0/srd5", "rulesets-1.0/spread-points")


def label(path):
    return f"{path.parent.name}/{path.stem}"


def with_true_fate(person):
    """Up to release 2.0, Fate left out the end of the span. Now it is the sooner of the two."""
    columns = ("Fate", "Dies at", "Dies at age")
    ages = [person[column] for column in columns if person.get(column)]
    return person | {"Fate": min(ages, key=float)} if ages else person


def allow_for_whole_years(person, then):
    """A category could start at 67.5. Illness is scaled by those starts, so it moves a little."""
    if then["Next at age"]:
        then["Next at age"] = str(ceil(float(then["Next at age"])))
    if then["Fate"]:
        assert float(person["Fate"]) == pytest.approx(float(then["Fate"]), rel=0.01)
        then["Fate"] = person["Fate"]


def assert_same_people(ruleset, released, folder):
    """All is as it was but the names, and the scores of those whose game deals them by class."""
    by_class = load_ruleset(str(ruleset)).npcs.best_scores
    expected = json.loads(released.with_name("npcs.json").read_text("utf-8"))
    for kind in ("village", "adventurers"):
        out = folder / f"{kind}.csv"
        sheetgen.npcs(ruleset, 8, out, kind=kind, seed=1, year=1000)
        head, *rows = expected[f"{released.stem} {kind}"]
        made = list(csv.DictReader(out.read_text("utf-8-sig").splitlines()))
        wanted = [with_true_fate(dict(zip(head, row, strict=True))) for row in rows]
        changed = r"Name|Adult ...|... now" if by_class and kind == "adventurers" else "Name"
        for person, then in zip(made, wanted, strict=True):
            if person["Category"] == "Child" and not person.get("Str now"):  # too young for scores
                then.update((column, "") for column in head if re.fullmatch("... now", column))
            if ruleset == SHIPPED["srd5"]:
                allow_for_whole_years(person, then)
        same = [column for column in head if not re.fullmatch(changed, column)]
        assert [[person.get(column, "") for column in same] for person in made] == [
            [person[column] for column in same] for person in wanted
        ]


def test_categories_may_follow_a_value_that_asks_for_a_category():
    ruleset = draft("""
        categories_follow: age + burden
        values: {burden: '30 if category_at(age) == "Adult" else 0'}
    """)
    assert values(ruleset, age=35)["category"] == "Old"


@pytest.mark.parametrize("path", DISTINCT, ids=label)
def test_it_passes_check(path):
    run("check", path)


@pytest.mark.parametrize("path", RELEASED, ids=label)
def test_it_makes_the_same_people(path, tmp_path):
    assert_same_people(path, path, tmp_path)


@pytest.mark.parametrize("path", [p for p in RELEASED if label(p) not in CHANGED], ids=label)
def test_todays_version_makes_the_same_people(path, tmp_path):
    assert_same_people(SHIPPED[path.stem], path, tmp_path)
