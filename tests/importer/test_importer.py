import re
from fractions import Fraction
from pathlib import Path

import pytest

from sheetgen import verbs
from sheetgen.errors import SheetgenError
from sheetgen.exports.text import write_csv
from sheetgen.importer.questions import QuestionsError
from sheetgen.players import for_players
from sheetgen.ruleset.load import built_in
from sheetgen.world.view import view_of

VAGUE = """\
Name,Species,Age,Status,Secrets
THE QUAY,,,,
Orla,Human,??,alive,spies for the duke
Fenn,human,30s,,
Grum,Dwarf,~200,,
Tot,Human,6 months,,
Lael,Elf,Old,,
=Nix,Gnome,,,is the duke
Harl,Human,52,slain,
"""


def many(header, row, count=40):
    return f"Name,{header}\n" + "".join(f"P{number}x,{row}\n" for number in range(count))


def exported(campaign):
    write_csv(view_of(campaign), path := Path("export.csv"))
    return path.read_text("utf-8")


def test_vague_ages_get_a_number_and_keep_the_gms_words(read):
    result = read(VAGUE)
    assert result.pick("name", "age_as_written", "approximate") == [
        ("Orla", "??", True),
        ("Fenn", "30s", True),
        ("Grum", "~200", True),
        ("Tot", "6 months", False),
        ("Lael", "Old", True),
        ("=Nix", None, True),
        ("Harl", None, False),
    ]
    assert [row["name"] for row in result.rows if row["rolled"].startswith("Age")] == [
        *("Orla", "Fenn", "Lael", "=Nix")
    ]
    assert result.column("age")[2:4] == [200, Fraction(1, 2)]
    assert result.problems == []


def test_a_gms_own_columns_never_reach_players(read):
    assert "duke" not in repr(view_of(for_players(read(VAGUE).campaign)).rows)


def test_about_40_is_50_ten_years_later(read):
    campaign = read("Name,Age\nAda,about 40\n").campaign
    campaign = verbs.advance(campaign, 10)
    (row,) = view_of(campaign).rows
    assert (row["age"], row["approximate"], row["age_as_written"]) == (50, True, "about 40")


def test_a_decade_gives_each_of_its_years_and_no_other(read):
    assert set(read(many("Age", "30s", 100)).column("age")) == set(range(30, 40))


@pytest.mark.parametrize(("race", "adulthood"), [("Human", 15), ("Elf", 110)])
def test_a_missing_age_is_a_living_adults(read, race, adulthood):
    result = read(many("Race", race))
    assert min(result.column("age")) >= adulthood
    assert len(set(result.column("category"))) > 1
    assert set(result.pick("status", "spared")) == {("Alive", False)}


def test_a_stage_of_life_follows_the_race(read):
    # A human's 4 to 12 of the 15 years to adulthood, stretched to an elf's 110.
    assert all(29 <= age <= 88 for age in read(many("Race,Age", "Elf,kid")).column("age"))


def test_a_category_column_stands_in_for_a_missing_age(read):
    result = read("Name,Age,Age group\nAda,,Venerable\nBo,20,Old\n")
    assert result.column("category") == ["Venerable", "Adult"]


@pytest.mark.parametrize("ruleset", built_in())
def test_each_category_can_be_given_as_the_age(read, new_campaign, ruleset):
    categories = new_campaign(ruleset).ruleset.categories
    result = read("Name,Age\n" + "".join(f"P{c},{c}\n" for c in categories), ruleset)
    assert result.column("category") == categories
    assert set(result.pick("status", "problem")) == {("Alive", None)}


def test_a_default_age_is_used_before_one_is_drawn(read):
    star, grunt = read("Name,Kind\nAda,Star\nBo,Grunt\n", "joyous-heroes").rows
    assert (star["born"], star["approximate"]) == (1372 - star["starting_age"], False)
    assert grunt["rolled"] == "Age"


@pytest.mark.parametrize(
    ("table", "year", "expected"),
    [
        ("Born,Died\nAda,4629,4716", 4724, (87, "Dead", 4629, 4716)),
        ("Born,Died\nAda,1.3E+03,14.3.1361", 1372, (61, "Dead", 1300, 1361)),
        ("Born\nAda,-1", 1, (2, "Alive", -1, None)),
        ("Born,Died\nAda,1340 DR,-", 1372, (32, "Alive", 1340, None)),
        ("Born\nAda,1400", 1372, (None, "Not yet born", 1400, None)),
        ("Age,Died\nAda,52,1360", 1372, (52, "Dead", 1308, 1360)),
        ("Born,Age,Status\nAda,1300,52,dead", 1372, (52, "Dead", 1300, 1352)),
        ("Aged,In year\nAda,20,1360", 1372, (32, "Alive", 1340, None)),
        ("Age,In year\nAda,20,1360", 1372, (32, "Alive", 1340, None)),
        ("Aged\nAda,20", 1372, (20, "Alive", 1352, None)),
        ("Born,Age\nAda,1340,31", 1372, (32, "Alive", 1340, None)),
    ],
)
def test_years_are_plain_numbers(read, table, year, expected):
    result = read(f"Name,{table}\n", year=year)
    assert result.pick("age", "status", "born", "died") == [expected]
    assert result.problems == []


def test_a_full_date_gives_its_year_and_is_kept(read):
    result = read("Name,DOB\nAda,15 Mirtul 1340\n")
    assert result.pick("born", "DOB") == [(1340, "15 Mirtul 1340")]


def test_years_of_birth_need_the_campaigns_year(read, new_campaign):
    campaign = new_campaign(year=1000)
    with pytest.raises(SheetgenError, match=r"By its ages, it is 1372"):
        read("Name,Born,Age,Job\nAda,1340,32,cook\n", into=campaign, year_given=False)
    assert (campaign.people, campaign.own_columns) == ((), ())


def test_with_ages_only_it_says_what_year_it_is(read):
    result = read("Name,Age\nAda,30\n", year=1000, year_given=False)
    assert result.column("born") == [970]
    assert "It is the year 1000" in result.notes


@pytest.mark.parametrize(
    ("years", "message"),
    [(("30 EF", "10 DE"), "row 3, Born: .* two eras, DE and EF"), (("3", "30 BC"), "backwards")],
)
def test_years_that_cannot_be_subtracted_are_refused(read, years, message):
    with pytest.raises(SheetgenError, match=message):
        read("Name,Born\nAda,{}\nBo,{}\n".format(*years))


@pytest.mark.parametrize(
    ("header", "cell", "cause"),
    [
        ("Status", "Slain", "slain"),
        ("Status", "murdered by the duke", "murdered"),
        ("Status", "presumed dead", None),
        ("Status", "dead?", None),
        ("Status", "undead", None),
        ("Status,Condition", "noble,dead", "dead"),
        ("Dead?", "x", "dead"),
        ("Dead?", "0", None),
        ("Died,Deceased", ",yes", "dead"),
        ("Alive", "no", "dead"),
        ("Alive", "yes", None),
    ],
)
def test_a_word_for_death_sets_died_and_the_column_is_kept(read, header, cell, cause):
    result = read(f"Name,Age,{header}\nAda,52,{cell}\n")
    expected = (52, "Alive", None, None)
    if cause:
        expected = (52, "Dead", 1372, None if cause == "dead" else cause)
    assert result.pick("age", "status", "died", "cause") == [expected]
    assert str(result.campaign.people[0].own[header.split(",")[-1]]) == cell.split(",")[-1]


@pytest.mark.parametrize(
    "table",
    [
        "Name,Age,Status\nAda,30,killed the duke",
        "Name,Age,Status\nAda,30,wife is dead",
        "Name,Age,Status\nAda,30,Passed away",
        "Name,Age,Alive\nAda,30,NEJ",
        "Name,Age,Died\nAda,30,unknown",
        "Name,Age\n~~Ada~~,30",
    ],
)
def test_life_and_death_are_never_guessed(read, table):
    with pytest.raises(QuestionsError) as raised:
        read(table)
    (asked,) = raised.value.questions
    for answer in asked.answers:
        result = read(table, values={asked.header: {asked.value: answer}})
        assert result.pick("name", "status") == [("Ada", answer.title())]


@pytest.mark.parametrize("ruleset", built_in())
def test_someone_born_centuries_ago_is_dead_unless_said_to_live(read, ruleset):
    dead, living = read("Name,Race,Born,Status\nAda,Human,972,\nBo,Human,972,alive\n", ruleset).rows
    assert (dead["status"], living["status"]) == ("Dead", "Alive")
    assert 15 < dead["age"] < 150


@pytest.mark.parametrize("race", ["Half-Dwarf", "Elf (half)", "Elf/Orc", "Elf or Human"])
def test_a_mixed_race_is_not_taken_for_one_of_its_halves(read, race):
    assert read(f"Name,Race,Age\nAda,{race},30\n").pick("race", "category") == [(race, None)]


def test_a_mark_after_a_name_tells_of_a_death(read):
    result = read("Name,Age\nAda †,52\nBo (dead),30\nCy (cook),30\n")
    assert result.column("status") == ["Dead", "Dead", "Alive"]


@pytest.mark.parametrize(
    ("table", "blank", "message"),
    [
        ("Race,Age\nAda,Hlaf-Elf,40", "max_age", r'Race: "Hlaf-Elf" is not .* mean "Half-Elf"\?'),
        ("Race,Age\nAda,?,40", "max_age", r'Race: "\?" is not a choice'),
        ("Age\nAda,-1", "category", "Age: -1 is below 0"),
        ("Age\nAda,looks 20", "category", 'Age: "looks 20" is not an age'),
        ("Born\nAda,long ago", "category", 'Born: "long ago" is not a year'),
        ("Born\nAda,1.341", "category", 'Born: "1.341" could mean 1341'),
        ("Age,Str\nAda,40,mighty", "str_now", 'Str: "mighty" is not a number'),
        ("Age,Str\nAda,40,+2", "str_now", r'Str: "\+2" looks like a modifier'),
        ("Age,Str\nAda,40,18/00", "str_now", 'Str: "18/00" is not a number'),
        ("Born,Age\nAda,1300,30", "died", "Age: someone born in 1300 is 72, not 30"),
        ("Born,Died\nAda,1300,1290", "category", "Died is before the year of birth"),
    ],
)
def test_a_bad_value_is_reported_once_and_its_row_kept(read, table, blank, message):
    result = read(f"Name,{table}\n")
    (problem,), (row,) = result.problems, result.rows
    assert problem.startswith("npcs.csv, row 2")
    assert re.search(message, problem)
    assert row["problem"]
    assert row[blank] is None


def test_a_roll_that_the_dice_cannot_give_is_reported_kept_and_made_again(read):
    result = read("Name,Sex,Age,Height roll\nAda,F,40,99\n")
    (problem,) = result.problems
    assert re.match('npcs.csv, row 2, Height roll: "99" .* possible on 2d10', problem)
    assert result.pick("Height roll") == [(99,)]
    assert 2 <= result.column("height_roll")[0] <= 20
    assert "Height roll is rolled again" in result.notes


def test_an_unknown_race_is_never_turned_into_the_default(read):
    result = read("Name,Race,Age,Str\nAda,Earth Genasi,41,14\n", "fullplate")
    assert result.pick("race", "age", "str") == [("Earth Genasi", 41, "14 at age 41")]
    assert result.pick("category", "str_now") == [(None, None)]


def test_a_blank_race_is_the_default_and_it_says_so(read):
    assert 'No Race given, so it counts as Human: "Ada"' in read("Name,Race\nAda,\n").notes


def test_fixed_values_fill_only_what_is_blank(read):
    table = "Name,Race,Age,Str\nAda,,,\nBo,Dwarf,130,9\n"
    result = read(table, fixed={"race": "Elf", "age": 120, "str": 17}, mortality="Harsh")
    assert result.pick("race", "age", "str_now", "mortality") == [
        ("Elf", 120, 17, "Harsh"),
        ("Dwarf", 130, 9, "Harsh"),
    ]
    assert all(row["fate"] > row["age"] for row in result.rows)


@pytest.mark.parametrize("ruleset", ["d20", "pathfinder", "srd5", "fullplate", "cphera"])
def test_importing_changes_nobodys_scores(read, ruleset):
    cases = [(age, score) for age in (9, 13, 20, 47, 62, 81) for score in (5, 8, 11, 18)]
    rows = "".join(f"P{age}x{score},{age},{score},{score}\n" for age, score in cases)
    result = read("Name,Age,Str,Int\n" + rows, ruleset)
    assert result.pick("age", "str_now", "int_now") == [(age, n, n) for age, n in cases]
    assert result.problems == []
    assert "worked back" in result.notes


def test_the_scores_of_someone_too_young_for_any_are_taken_as_the_adult_ones(read):
    result = read("Name,Age,Str\nTot,2,14\n", "d20")
    assert result.pick("str", "str_now") == [(14, None)]
    assert result.problems == []


def test_of_several_adult_scores_that_fit_the_most_typical_is_taken(read):
    # A Baby has a fifth, rounded down and at least 1; a Child has half.
    result = read("Name,Age,Str,Move,HD\nAda,1,1,5,1/2\nBo,1,3,,\nCy,7,4,,\n", "fullplate")
    assert result.column("str") == [9, 15, 9]
    assert result.pick("move", "hit_dice")[0] == (30, 2)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("Int\nAda,75,1", "no Adult Int fits at their age. The nearest, 0, gives 3, not 1."),
        ("Int,Adult Int\nAda,75,1,10", "Adult Int 10 gives 13, not 1."),
    ],
)
def test_a_score_that_cannot_be_is_reported_and_kept(read, table, message):
    result = read(f"Name,Age,{table}\n")
    assert message in result.problems[0]
    assert result.column("Int") == [1]


def test_height_and_weight_decide_their_rolls_and_are_kept(read):
    # 58 + 12 inches, and 120 + 12 × 5 pounds.
    result = read("Name,Sex,Age,Height,Weight\nAda,M,30,5'10\",180 lb\nBo,M,30,5 ft 10,181\n")
    assert result.pick("height", "weight", "Height") == [(70, 180, "5'10\""), (70, 181, "5 ft 10")]
    assert result.pick("height_roll", "weight_roll") == [(12, 5)] * 2


def test_a_childs_height_is_not_theirs_for_life(read):
    result = read("Name,Sex,Age,Height\nAda,F,6,3'9\"\n")
    assert result.pick("known_height", "Height") == [(None, "3'9\"")]


@pytest.mark.parametrize("ruleset", built_in())
def test_a_living_90_year_old_is_never_rolled_dead_or_spared(read, ruleset):
    result = read(many("Age", "90", 12), ruleset)
    assert set(result.pick("age", "status", "spared", "problem")) == {(90, "Alive", False, None)}


@pytest.mark.parametrize("ruleset", ["d20", "fullplate", "joyous-heroes"])
def test_someone_whom_no_roll_keeps_alive_is_spared(read, ruleset):
    result = read("Name,Race,Age\nAda,Human,200\n", ruleset)
    assert result.pick("age", "status", "spared") == [(200, "Alive", True)]
    assert "Marked Spared" in result.notes


def test_another_row_changes_nobodys_rolls(read):
    alone = read("Name,Age\nAda,30s\n").rows
    assert read("Name,Age\nBo,??\nAda,30s\n").rows[1:] == alone


def test_a_table_joins_the_people_and_columns_that_are_there(read):
    campaign = read("Name,Age,Job\nAda,30,cook\n").campaign
    before = view_of(campaign).rows[0]
    result = read("Name,Home,Age,JOB\nAda,mill,9,page\n", into=campaign)
    assert result.campaign.own_columns == ("Job", "Home")
    assert result.rows[0] == before | {"Home": None}
    assert result.pick("Job", "Home")[1] == ("page", "mill")
    assert len(set(result.column("id"))) == 2
    assert "the same name" in result.notes


@pytest.mark.parametrize("ruleset", built_in())
def test_our_own_export_comes_back_as_the_same_people(read, ruleset):
    table = "Name,Age,Status,Job\n=Nix,about 40,,-cook\nTot,1 month,,\nHarl,52,slain,\nAda,-1,,\n"
    campaign = read(table, ruleset).campaign
    campaign = verbs.add_npcs(campaign, 12, "village", {}, mortality="Village")
    before = view_of(campaign).rows
    result = read(exported(campaign), ruleset)
    for row in (*before, *result.rows):
        if not row["trade"]:  # a child's death goes by the trade to come, which no export holds
            del row["fate_cause"]
    assert result.rows == before
    assert list(result.campaign.own_columns) == ["Status", "Job"]
    assert len(result.problems) == 1


def test_own_columns_named_like_ours_keep_their_place_in_an_export(read):
    campaign = read("Name,Age,Job,Class\nAda,30,cook,upper\n", columns={"Class": "own"}).campaign
    assert list(read(exported(campaign)).campaign.own_columns) == ["Job", "Class"]


def test_an_export_can_be_read_in_a_later_year(read):
    text = exported(read("Name,Age,Str\nAda,30,12\n").campaign)
    result = read(text, year=1382)
    assert (result.pick("age", "str_now"), result.problems) == ([(40, 11)], [])


def test_an_export_for_players_comes_back_too(read):
    first = read("Name,Race,Age,Str\nAda,Elf,300,12\n")
    second = read(exported(for_players(first.campaign)))
    keys = ("name", "race", "born", "str", "dex_now", "height")
    assert second.pick(*keys) == first.pick(*keys)
    assert list(second.campaign.own_columns) == []


def test_an_edit_to_a_result_in_an_export_is_not_dropped_silently(read):
    text = exported(read("Name,Age\nAda,30\nBo,31\nCy,32\n").campaign)
    (problem,) = read(text.replace(",1340,32,", ",1340,60,")).problems
    assert "row 4, Age: someone born in 1340 is 32, not 60" in problem


def test_a_row_that_asks_for_impossible_dice_stops_nobody_else(read):
    result = read("Name,Age,Lasting\nAda,30,5000\nBo,30,1\n", "fullplate")
    assert [problem[:33] for problem in result.problems] == ["npcs.csv, row 2, Lasting: 5003d20"]
    assert result.pick("Lasting") == [(5000,), (None,)]
    assert result.column("max_age")[1] > 70


def test_a_secret_column_headed_like_ours_comes_back_as_the_gms_own(read):
    campaign = read("Name,Age,Trade\nAda,30,spy\n", columns={"Trade": "own"}).campaign
    (ada,) = read(exported(campaign)).campaign.people
    assert (ada.own, ada.traits.trade) == ({"Trade": "spy"}, None)


@pytest.mark.parametrize("header", ["Trade", "Look", "Manner"])
def test_a_column_named_like_a_public_trait_stays_the_gms_own_unless_they_say_so(read, header):
    table, trait = f"Name,Age,{header}\nAda,30,assassin\n", header.lower()
    (ada,) = read(table).campaign.people
    assert (ada.own, getattr(ada.traits, trait)) == ({header: "assassin"}, None)
    (ada,) = read(table, columns={header: trait}).campaign.people
    assert (ada.own, getattr(ada.traits, trait)) == ({}, "assassin")
