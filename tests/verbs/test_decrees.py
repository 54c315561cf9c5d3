"""Heirs, bars, abdications, usurpers, the illegitimate and regents, in the house of Varn."""

import pytest

from sheetgen import verbs
from sheetgen.errors import SheetgenError
from sheetgen.players import for_players
from sheetgen.story.cast import cast_of
from sheetgen.story.chronicle import chronicle_lines
from sheetgen.story.happenings import Kind, happenings
from sheetgen.story.titles import TitleTeller
from sheetgen.verbs.history import add_row
from sheetgen.world.history_rows import HistoryRow
from sheetgen.world.title_forms import forms_of
from tests.campaigns import campaign_in, rows_holding
from tests.simulation.households.villages import by_name, family

DUKE = "Duke of Varn"
OF_ALDRIC = {"father": "Aldric", "mother": "Sela"}
VARNS = {
    "Aldric": {"sex": "Male", "born": 948, "died": 1010, "spouse": "Sela (m. 972)"},
    "Sela": {"sex": "Female", "born": 952},
    "Molly": {"sex": "Female", "born": 955},
    "Jon": {"sex": "Male", "born": 974, "father": "Aldric", "mother": "Molly"},
    "Edmund": {"sex": "Male", "born": 976, **OF_ALDRIC},
    "Oda": {"sex": "Female", "born": 980, **OF_ALDRIC},
    "Hugh": {"sex": "Male", "born": 984, **OF_ALDRIC},
    "Ivy": {"sex": "Female", "born": 978},
    "Wat": {"sex": "Male", "born": 999, "father": "Edmund", "mother": "Ivy"},
    "Gareth": {"sex": "Male", "born": 970},
    "Kit": {"sex": "Male", "born": 995, "father": "Gareth"},
}


def duchy(**changes):
    """It is 1000. Aldric is duke, and dies in 1010. Jon is his son by another woman."""
    people = ({"name": name, **cells, **changes.get(name, {})} for name, cells in VARNS.items())
    return verbs.bestow_title(family(*people), DUKE, "Aldric", "sons-first")


def line(campaign):
    return " ".join(campaign.by_id[id].name for id in verbs.heirs_to(campaign, DUKE))


def reigns(campaign):
    """Give them after a save, which must have changed none."""
    assert campaign_in(rows_holding(campaign)).reigns == campaign.reigns
    return [(campaign.by_id[r.holder].name, r.start, r.ends_by) for r in campaign.reigns[DUKE]]


def in_print(campaign):
    kinds = Kind.ACCESSION, Kind.TITLE_END, Kind.LINE, Kind.REGENCY
    events = (one.event for one in happenings(campaign, 1000, campaign.today) if one.kind in kinds)
    sentences = filter(None, map(TitleTeller(cast_of(campaign)).sentence, events))
    return [sentence.subject + sentence.rest for sentence in sentences]


def in_brief(campaign, year):
    lines = chronicle_lines(campaign)
    return [f"{one.name}: {one.what}" for one in lines if one.year == year and "Varn" in one.what]


@pytest.mark.parametrize(
    ("title", "male", "female"),
    [
        ("Duke of Varn", "Duke of Varn", "Duchess of Varn"),
        ("Duke/Duchess of Varn", "Duke of Varn", "Duchess of Varn"),
        ("Duchess / Duke of Varn", "Duke of Varn", "Duchess of Varn"),
        ("Duke of Varn/Duchess of Varn", "Duke of Varn", "Duchess of Varn"),
        ("Grand Duke/Grand Duchess of Varn", "Grand Duke of Varn", "Grand Duchess of Varn"),
        ("High Jarl/Jarlkona", "High Jarl", "High Jarlkona"),
        ("the high queen", "the high king", "the high queen"),
        ("Countess of Fen", "Count of Fen", "Countess of Fen"),
        ("King/King of Fen", "King of Fen", "King of Fen"),
        ("Hand of the King", "Hand of the King", "Hand of the King"),
        ("King's Champion", "King's Champion", "King's Champion"),
        ("Lord of North/South", "Lord of North/South", "Lady of North/South"),
    ],
)
def test_a_title_has_a_form_for_each_sex(title, male, female):
    assert forms_of(title) == (male, female)


def test_either_form_finds_a_title_but_a_consort_gets_one_of_her_own():
    assert line(verbs.bar_from_title(duchy(), "duchess of varn", "Hugh")) == "Edmund Wat Oda"
    assert len(verbs.bestow_title(duchy(), "Duchess of Varn", "Sela").titles) == 2
    assert verbs.bestow_title(duchy(), "Duke/Duchess of Varn", "Oda").titles == (DUKE,)


@pytest.mark.parametrize(
    ("changes", "first"),
    [
        ({}, "Edmund Wat"),
        ({"Jon": {"father": "Aldric (legitimised)"}}, "Jon Edmund"),
        ({"Jon": {"mother": None}}, "Jon Edmund"),  # so the wife is taken to be his mother
        ({"Jon": {"born": 971}}, "Jon Edmund"),  # before the wedding
        ({"Jon": {"father": "Aldric (adopted)"}}, "Jon Edmund"),
        ({"Edmund": {"father": "Aldric (Illegitimate)"}}, "Hugh Oda"),
        ({"Ivy": {"spouse": "Gareth (m. 997)"}}, "Edmund Hugh"),
    ],
)
def test_the_illegitimate_and_their_children_are_passed_over(changes, first):
    for campaign in (duchy(**changes), campaign_in(rows_holding(duchy(**changes)))):
        assert line(campaign).startswith(first)


def test_someone_legitimised_joins_the_line_but_unseats_nobody():
    assert reigns(verbs.legitimise(duchy(), "Jon"))[1] == ("Jon", 1010, None)
    late = verbs.legitimise(verbs.advance(duchy(), 10), "Jon")
    assert reigns(late)[1] == ("Edmund", 1010, None)
    assert line(late) == "Wat Jon Hugh Oda"
    assert in_print(for_players(late)).count("Jon was declared legitimate.") == 1


def test_a_named_heir_comes_first_and_is_followed_by_their_own_kin():
    campaign = verbs.name_heir(duchy(Gareth={"died": 1020}), DUKE, "Gareth", on=1001)
    assert (line(campaign)[:6], line(verbs.advance(campaign, 1))[:13]) == (
        "Edmund",
        "Gareth Edmund",
    )
    assert in_print(for_players(verbs.advance(campaign, 20))) == [
        "Gareth was named heir to the title of Duke of Varn.",
        "The title of Duke of Varn passed from Aldric to Gareth, the named heir.",
        "The title of Duke of Varn passed from Gareth to his son Kit.",
    ]


def test_the_law_decides_again_if_a_named_heir_dies_first_or_is_barred():
    dead = verbs.name_heir(duchy(Gareth={"died": 1005}), DUKE, "Gareth")
    barred = verbs.bar_from_title(verbs.name_heir(duchy(), DUKE, "Oda"), DUKE, "Oda", on=1005)
    assert reigns(dead)[1] == reigns(barred)[1] == ("Edmund", 1010, None)


def test_an_heir_who_is_named_in_the_year_of_a_death_counts_if_named_before_it():
    alive = verbs.advance(duchy(Aldric={"died": None}), 10)
    before = verbs.edit_person(verbs.name_heir(alive, DUKE, "Oda"), "Aldric", {"died": 1010})
    after = verbs.name_heir(verbs.edit_person(alive, "Aldric", {"died": 1010}), DUKE, "Oda")
    assert by_name(before)["Oda"]["title"] == "Duchess of Varn"
    assert (reigns(after)[1][0], line(after)[:3]) == ("Edmund", "Oda")


def test_a_decree_that_is_backdated_or_taken_back_decides_a_past_succession_anew():
    named = verbs.name_heir(verbs.advance(duchy(), 15), DUKE, "Hugh", on=1005)
    assert reigns(named)[1][0] == "Hugh"
    undone = verbs.remove_row(named, named.history_rows[-1])
    assert reigns(undone)[1][0] == "Edmund"


def test_a_change_of_law_keeps_the_reign_and_the_named_heir():
    campaign = verbs.advance(verbs.name_heir(duchy(), DUKE, "Oda"), 3)
    campaign = verbs.change_law(campaign, DUKE, "youngest")
    assert reigns(campaign) == [("Aldric", 1000, "death"), ("Oda", 1010, None)]
    assert (line(campaign), in_print(campaign)) == ("Oda Hugh Edmund Wat", [])


def test_the_child_of_someone_barred_inherits_and_has_a_regent():
    campaign = verbs.bar_from_title(duchy(Ivy={"died": 1013}), DUKE, "Edmund")
    regents = [
        by_name(verbs.advance(campaign, years))["Wat"]["regent"] for years in (9, 10, 13, 17)
    ]
    assert regents == [None, "Ivy", "Jon", None]
    assert in_print(verbs.advance(campaign, 20)) == [
        "The title of Duke of Varn passed from Aldric to his grandson Wat, who was only 11.",
        "Ivy became regent for her son Wat.",
        "Jon became regent for his nephew Wat.",
        "Wat came of age, and began to rule as Duke of Varn.",
    ]


def test_the_gm_names_a_regent():
    campaign = verbs.advance(duchy(Edmund={"died": 1005}), 12)
    campaign = verbs.name_regent(campaign, DUKE, "Gareth")
    assert in_print(campaign)[1:] == [
        "Ivy became regent for her son Wat.",
        "Gareth became regent for Wat.",
    ]


def test_an_elf_needs_a_regent_for_longer():
    campaign = verbs.bestow_title(family({"name": "Lys", "race": "Elf", "born": 950}), DUKE, "Lys")
    assert by_name(campaign)["Lys"]["regent"] == "A council"


@pytest.mark.parametrize(("to", "heir"), [(None, "Edmund"), ("Edmund", "Edmund"), ("Hugh", "Hugh")])
def test_an_abdication_is_told_as_one(to, heir):
    campaign = verbs.abdicate(verbs.advance(duchy(), 5), DUKE, to)
    assert reigns(campaign) == [("Aldric", 1000, "abdicated"), (heir, 1005, None)]
    assert "Aldric" not in line(campaign)
    assert in_brief(campaign, 1005)[0] == "Aldric: Abdicates as Duke of Varn"
    for reader in (campaign, for_players(campaign)):
        assert in_print(reader) == [
            "Aldric abdicated as Duke of Varn.",
            f"The title of Duke of Varn passed from Aldric to his son {heir}.",
        ]
    assert by_name(campaign)["Aldric"]["former_title"] == DUKE


def test_a_usurper_is_told_as_one_and_starts_a_line():
    campaign = verbs.name_heir(duchy(), DUKE, "Oda")
    campaign = verbs.bestow_title(verbs.advance(campaign, 5), DUKE, "Gareth", by_force=True)
    assert reigns(campaign) == [("Aldric", 1000, "deposed"), ("Gareth", 1005, None)]
    assert line(campaign) == "Kit"
    assert in_brief(campaign, 1005) == [
        "Aldric: Is deposed as Duke of Varn",
        "Gareth: Usurps the title of Duke of Varn from Aldric",
    ]
    for reader in (campaign, for_players(campaign)):
        assert in_print(reader) == ["Gareth deposed Aldric and usurped the title of Duke of Varn."]
    hidden = verbs.edit_person(campaign, "Gareth", {"hidden": "yes"})
    assert in_print(for_players(hidden)) == ["Aldric was deposed as Duke of Varn."]


def test_a_living_holder_whom_the_gm_replaces_is_deposed():
    campaign = verbs.bestow_title(verbs.advance(duchy(), 5), DUKE, "Oda")
    assert in_print(for_players(campaign)) == [
        "Aldric was deposed as Duke of Varn, and the title went to his daughter Oda, "
        "who became Duchess of Varn."
    ]


def test_on_one_day_a_naming_corrects_the_last_but_a_usurper_follows_it():
    assert reigns(verbs.bestow_title(duchy(), DUKE, "Hugh")) == [("Hugh", 1000, None)]
    seized = verbs.bestow_title(verbs.advance(duchy(), 10), DUKE, "Gareth", by_force=True)
    assert reigns(seized)[1:] == [("Edmund", 1010, "deposed"), ("Gareth", 1010, None)]


def test_players_hear_of_no_decree_that_is_still_to_come_or_about_someone_hidden():
    plain = verbs.advance(duchy(Hugh={"hidden": True}, Jon={"hidden": True}), 2)
    secret = verbs.legitimise(verbs.name_heir(plain, DUKE, "Hugh"), "Jon")
    secret = verbs.bestow_title(secret, DUKE, "Gareth", on=1004, by_force=True)
    assert for_players(secret).history == for_players(plain).history


@pytest.mark.parametrize(
    ("verb", "words", "message"),
    [
        (verbs.name_heir, (DUKE, "Aldric"), "holds the title Duke of Varn already"),
        (verbs.abdicate, (DUKE, "Aldric"), "holds the title Duke of Varn already"),
        (verbs.bar_from_title, (DUKE, "Aldric"), "Have them abdicate"),
        (verbs.name_regent, (DUKE, "Wat"), "Wat is a child"),
        (verbs.legitimise, ("Edmund",), "legitimate already"),
        (verbs.name_heir, ("Duke of Vran", "Oda"), 'Did you mean "Duke of Varn"'),
    ],
)
def test_a_decree_that_makes_no_sense_is_refused(verb, words, message):
    with pytest.raises(SheetgenError, match=message):
        verb(duchy(), *words)


@pytest.mark.parametrize(
    ("who", "what", "words", "holder"),
    [
        ("Oda", "Named heir", "", "Oda"),
        ("Edmund", "barred", "duchess of varn", "Wat"),
        ("Edmund", "Abdicates", "", "Wat"),  # so he gives up his claim
        ("Jon", "Legitimised", "", "Jon"),
        ("Gareth", "Usurps", "", "Gareth"),
        ("Aldric", "Takes title", "Duke of Varn, Youngest", "Hugh"),
        ("Aldric", "Title ends", "", None),
    ],
)
def test_a_row_of_history_decides_who_follows_until_it_is_deleted(who, what, words, holder):
    start = verbs.advance(duchy(), 15)
    campaign = verbs.apply_event(start, who, what, {"title": words}, on=1005)
    assert next((p.name for p in campaign.on(1015).people if p.titles), None) == holder
    renamed = verbs.rename_title(campaign, DUKE, "Prince")
    undone = verbs.remove_row(renamed, renamed.history_rows[-1])
    assert undone.reigns["Prince"] == start.reigns[DUKE]
    assert [row.words for row in undone.history_rows] == ["Prince, sons-first"]


def test_deleting_the_only_naming_forgets_the_title():
    campaign = verbs.advance(duchy(), 15)
    assert verbs.remove_row(campaign, campaign.history_rows[0]).titles == ()


def test_with_two_titles_a_row_must_say_which():
    with pytest.raises(SheetgenError, match="Say which title, under Words: Duke of Varn, Reeve"):
        verbs.apply_event(verbs.bestow_title(duchy(), "Reeve", "Ivy"), "Oda", "named_heir")


def test_a_usurper_who_dies_beforehand_deposes_nobody():
    planned = verbs.bestow_title(duchy(), DUKE, "Gareth", on=1005, by_force=True)
    foiled = verbs.advance(verbs.edit_person(planned, "Gareth", {"died": 1003}), 6)
    assert (reigns(foiled), in_print(foiled)) == (reigns(duchy()), [])


def test_nobody_inherits_or_is_regent_in_stasis():
    campaign = verbs.name_heir(duchy(), DUKE, "Gareth")
    for sleeper in ("Gareth", "Edmund", "Ivy"):
        campaign = verbs.apply_event(campaign, sleeper, "stasis", {"until": 1012}, on=1005)
    assert in_print(verbs.advance(campaign, 14)) == [
        "The title of Duke of Varn passed from Aldric to his grandson Wat, who was only 11.",
        "Jon became regent for his nephew Wat.",
        "Edmund became regent for his son Wat.",
    ]


@pytest.mark.parametrize(
    ("what", "told"),
    [
        ("usurps", "The title of Duke of Varn went to Gareth."),
        ("named_heir", "The title of Duke of Varn passed from Aldric to Gareth."),
    ],
)
def test_of_a_secret_decree_players_learn_only_who_holds_the_title(what, told):
    start = duchy()
    row = HistoryRow(date=1005, what=what, who=start.find("Gareth").id, players_know=False)
    assert in_print(for_players(verbs.advance(add_row(start, row), 12))) == [told]


def with_wat_as_heir(**changes):
    """Wat is duke from 1010, at 11. His mother Ivy comes before his uncle Jon as regent."""
    return verbs.bar_from_title(duchy(**changes), DUKE, "Edmund")


def test_players_are_told_of_no_regent_while_the_true_one_is_hidden():
    campaign = with_wat_as_heir(Ivy={"hidden": True, "died": 1013})
    seen = [by_name(for_players(verbs.advance(campaign, years)))["Wat"] for years in (12, 13)]
    assert [wat["regent"] for wat in seen] == [None, "Jon"]
    known = for_players(verbs.advance(campaign, 20))
    assert in_brief(known, 1017) == ["Wat: Comes of age, and rules as Duke of Varn"]
    regencies = [(one.year, one.what) for one in chronicle_lines(known) if "regent" in one.what]
    assert regencies == [(1013, "Has Jon as regent")]


def test_players_are_told_of_no_other_regent_than_one_who_was_named_in_secret():
    start = with_wat_as_heir()
    row = HistoryRow(date=1005, what="named_regent", who=start.find("Gareth").id)
    campaign = verbs.advance(add_row(start, row), 20)
    assert "Gareth became regent for Wat." in in_print(campaign)
    told = in_print(for_players(campaign))
    assert not any("regent" in sentence for sentence in told)
    assert told[-1] == "Wat came of age, and began to rule as Duke of Varn."


@pytest.mark.parametrize("slip", ["Duke of Vran", "duchess of varm", "Duk of Varn", "Duke ofVarn"])
def test_a_misspelt_title_founds_no_new_one(slip):
    campaign = duchy()
    row = HistoryRow(date=1000, what="takes_title", who=campaign.find("Hugh").id, words=slip)
    with pytest.raises(SheetgenError, match='Did you mean "Duke of Varn"'):
        add_row(campaign, row)
    with pytest.raises(SheetgenError, match='Did you mean "Duke of Varn"'):
        verbs.bestow_title(campaign, slip, "Hugh")


def test_a_title_that_is_spelt_much_like_another_can_be_marked_as_new():
    campaign = verbs.bestow_title(duchy(), "Duke of Tarn (New)", "Hugh", "youngest")
    campaign = verbs.bestow_title(campaign, "Duke of Tarn", "Oda")  # a correction
    campaign = campaign_in(rows_holding(campaign))
    assert by_name(campaign)["Oda"]["title"] == "Duchess of Tarn"
    assert verbs.remove_row(campaign, campaign.history_rows[-1]).titles == (DUKE,)
    numbered = verbs.bestow_title(verbs.bestow_title(duchy(), "Seat 1", "Oda"), "Seat 2", "Hugh")
    assert numbered.titles == (DUKE, "Seat 1", "Seat 2")


def test_an_heir_is_named_before_the_abdication_of_the_same_day():
    campaign = verbs.abdicate(verbs.name_heir(verbs.advance(duchy(), 2), DUKE, "Oda"), DUKE)
    for reader in (campaign, for_players(campaign)):
        assert in_print(reader)[:2] == [
            "Oda was named heir to the title of Duke of Varn.",
            "Aldric abdicated as Duke of Varn.",
        ]
