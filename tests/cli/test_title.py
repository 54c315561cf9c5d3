"""Ending and renaming a title."""

import pytest

import sheetgen
from sheetgen import verbs, workbook
from tests.campaigns import campaign_of, exported, run

pytestmark = pytest.mark.usefixtures("few_spare_rows")


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    """Odo has been Reeve for a year, and has one more to live. Wat is his heir."""
    odo = {"name": "Odo", "born": 950, "died": 1002, "sex": "Male"}
    campaign = verbs.bestow_title(campaign_of("d20", odo), "Reeve", "Odo")
    campaign = verbs.add_person(campaign, {"name": "Wat", "aged": 20, "father": "Odo"})
    path = tmp_path_factory.mktemp("title") / "book.xlsx"
    workbook.save(verbs.advance(campaign, years=1), path)
    return path


def titles_five_years_on(book):
    later = sheetgen.advance(book, 5, "later.xlsx").path
    return {name: row["title"] for name, row in exported(later).items()}


def test_a_renamed_title_passes_to_its_heir(book, here):
    said = run("title", book, "reeve", "--rename", "Mayor", "-o", "new.xlsx").stdout
    assert said == "Odo is Mayor, under the law eldest.\nNext in line: Wat.\n"
    assert titles_five_years_on("new.xlsx") == {"Odo": None, "Wat": "Mayor"}


def test_nobody_inherits_a_title_that_has_ended(book, here):
    said = run("title", book, "reeve", "--end", "-o", "new.xlsx").stdout
    assert said == "Nobody holds the title Reeve now.\n"
    assert titles_five_years_on("new.xlsx") == {"Odo": None, "Wat": None}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["Reeve"], "Say who gets the title"),
        (["Reeve", "Wat", "--end"], "Give one of WHO, --usurper and --end."),
        (["Reeve", "--end", "--rename", "Mayor"], "Leave out --end, or the other options."),
        (["Reeve", "--end", "--law", "youngest"], "Leave out --end, or the other options."),
        (["Reeve", "--heir", "Odo"], "Odo holds the title Reeve already."),
        (["Reve", "--end"], 'Did you mean "Reeve"'),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(book, here, words, message):
    assert message in run("title", book, *words, "-o", "new.xlsx", expect=1).stderr
    assert not (here / "new.xlsx").exists()


def test_decrees_are_kept_and_listed(book, here):
    run("title", book, "Reeve", "--abdicate", "-o", "a.xlsx")
    run("title", "a.xlsx", "Reeve", "--heir", "Odo", "--law", "youngest", "-o", "b.xlsx")
    assert run("titles", "b.xlsx").stdout.splitlines() == [
        "Wat is Reeve, under the law youngest.",
        "Next in line: Odo.",
        "  Odo, 1000 to 1001, abdicated",
        "  Wat, since 1001",
    ]
