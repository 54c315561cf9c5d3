from fractions import Fraction

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from sheetgen.importer.cells.ages import Between, InCategory, Stage, Years, read_age
from sheetgen.importer.cells.years import Bounds, WrittenYear, read_year

CATEGORIES = ["Child", "Adulthood", "Middle Age", "Old Aged"]
PIECES = [
    *"017½²٣３.,/-–+~?'\"eEsc \n",
    *("30", "200", "999999999999", "ish", "to", "or", "and", "old", "about", "mid", "**"),
    *("thirties", "months", "years", "centuries", "Child", "DR"),
]
scribbles = st.one_of(st.text(max_size=30), st.lists(st.sampled_from(PIECES)).map("".join))


@pytest.mark.parametrize(
    ("spellings", "age"),
    [
        (["24", "24.0", "2.4E+01", "２４", "24 years", "24 yrs old", "24yo", "**24**"], Years(24)),
        (["0.5", "0,5", "1/2", "½", "6 months", "6 mo.", "26 weeks"], Years(Fraction(1, 2))),
        (["1½", "1 1/2", "1 year 6 months", "1 year and 6 months"], Years(Fraction(3, 2))),
        (["1,200", "1 200", "12 centuries"], Years(1200)),
        (["1,200.5", "1.200,5", "1 200,5"], Years(Fraction(2401, 2))),
        (["0.0833333333333333"], Years(Fraction(1, 12))),
        (["-1", "−1"], Years(-1)),
        (["about 40", "~40", "c. 40", "c40", "40ish", "40?", "40+"], Years(40, approximate=True)),
        (["30s", "30's", "thirties", "30-something", "30–39", "30 to 39"], Between(30, 39)),
        (["early 30s"], Between(30, 33)),
        (["mid-thirties"], Between(34, 36)),
        (["late 30s", "late 30s?"], Between(37, 39)),
        (["200s"], Between(200, 299)),
        (["6-9 months"], Between(6, 9, Fraction(1, 12))),
        (["old", "OLD AGED", "Old?"], InCategory("Old Aged")),
        (["middle-aged"], InCategory("Middle Age")),
        (["adult"], InCategory("Adulthood")),
        (["child"], InCategory("Child")),
        (["Teen"], Stage(13, 19)),
        (["", "?", "???", "-", "—", "n/a", "Unknown"], None),
    ],
)
def test_an_age_is_read_as_the_gm_means_it(spellings, age):
    assert {text: read_age(text, CATEGORIES) for text in spellings} == dict.fromkeys(spellings, age)


@pytest.mark.parametrize(
    "text",
    ["looks 20", "30/35", "40-30", "20 (really 300)", "NaN", "1e+99", "1/0", "3 apples", "2 3"],
)
def test_what_could_mean_several_ages_is_not_guessed(text):
    with pytest.raises(ValueError, match="is not an age"):
        read_age(text, CATEGORIES)


@pytest.mark.parametrize("text", ["02-Jan", "Oct-12", "1/2/2024", "2024-05-10"])
def test_an_age_that_a_spreadsheet_made_a_date_is_called_one(text):
    with pytest.raises(ValueError, match="is a date"):
        read_age(text, CATEGORIES)


@pytest.mark.parametrize(
    ("spellings", "year"),
    [
        (["1340", "1,340"], WrittenYear(1340)),
        (["1340 DR", "1340DR", "DR 1340", "1340 D.R."], WrittenYear(1340, "DR")),
        (["3E 427", "427 3E"], WrittenYear(427, "3E")),
        (["1340s", "the 1340s"], WrittenYear(1340, "", True, True, Bounds(1340, 1349))),
        (["before 1340", "bef. 1340", "by 1339"], WrittenYear(1339, "", True, True, (None, 1339))),
        (["after 1340", ">1340"], WrittenYear(1341, "", True, True, (1341, None))),
        (
            ["between 1340 and 1341", "1340 or 1341"],
            WrittenYear(1340, "", True, True, (1340, 1341)),
        ),
        (["b. 1340", "Winter 1340", "1340 (fever)", "1340-02"], WrittenYear(1340, in_part=True)),
        (["-20 DR"], WrittenYear(-20, "DR")),
        (["c. 1340", "1340?"], WrittenYear(1340, approximate=True)),
        (
            ["1340-03-12", "12/03/1340", "15 Mirtul 1340", "May 3, 1340"],
            WrittenYear(1340, in_part=True),
        ),
    ],
)
def test_a_year_is_read_with_its_era(spellings, year):
    assert {text: read_year(text, 1372) for text in spellings} == dict.fromkeys(spellings, year)


@pytest.mark.parametrize(
    "text",
    [
        "30 years ago",
        "30 ago",
        "sailed west in 1340",
        "1340 (or 1350)",
        "1320-1371",
        "1903-09-01",
        "3/4/40",
    ],
)
def test_what_is_no_year_is_not_taken_for_one(text):
    with pytest.raises(ValueError, match="a year"):
        read_year(text, 1372)


@seed(1)
@settings(max_examples=200, deadline=None, database=None)
@given(scribbles)
def test_any_text_gives_an_age_or_our_own_message(text):
    for read in (lambda: read_age(text, CATEGORIES), lambda: read_year(text, 1372)):
        try:
            read()
        except ValueError as error:
            assert str(error).startswith('"')


def test_words_in_place_of_births_are_one_problem(read):
    (problem,) = read("Name,Born\nAda,long ago\nBo,Third Age\nCy,1340\n").problems
    assert '(2 in all), Born: "long ago" is not a year' in problem
