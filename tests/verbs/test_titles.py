import pytest

from sheetgen import verbs
from sheetgen.errors import SheetgenError
from sheetgen.story.chronicle import news_since
from sheetgen.world.events import Death, Return
from tests.campaigns import campaign_in, rows_holding
from tests.simulation.households.villages import MAUD, ODO, TAM, family


def reigns(campaign, title="Earl"):
    return [
        (campaign.by_id[reign.holder].name, reign.start, reign.end, reign.ends_by)
        for reign in campaign.reigns[title]
    ]


def holders(campaign, year):
    return [one.name for one in campaign.on(year).people if one.titles]


def earldom(game="d20"):
    """Odo is earl from 1000, and Tam from Odo's death in 1010."""
    return verbs.bestow_title(family(ODO | {"died": 1010}, MAUD, TAM, game=game), "Earl", "Odo")


def test_a_title_passes_to_a_child_dies_out_and_is_named_anew():
    heir = {"name": "Wat", "born": 1000, "died": 1020, "father": "Tam", "sex": "Male"}
    start = family(ODO | {"died": 1010}, MAUD, TAM | {"mother": None, "died": 1003}, heir)
    start = verbs.bestow_title(start, "Earl", "Odo", "Male-line")
    assert [start.by_id[id].name for id in verbs.heirs_to(start, "Earl")] == ["Tam", "Wat"]
    campaign = verbs.advance(start, 30)
    assert [(x.year, x.name, x.what) for x in news_since(start, campaign) if "Earl" in x.what] == [
        (1010, "Wat", "Succeeds Odo Fen as Earl, a child of 10"),
        (1018, "Wat", "Comes of age, and rules as Earl"),
        (1020, "Wat", "Leaves no heir as Earl: the line dies out"),
    ]
    with pytest.raises(SheetgenError, match="not among the living in 1030"):
        verbs.bestow_title(campaign, "Earl", "Wat")
    campaign = verbs.bestow_title(campaign, "earl", "Maud", "youngest")
    for year, holder in ((1005, "Odo Fen"), (1015, "Wat"), (1030, "Maud Fen")):
        assert holders(campaign, year) == [holder]


@pytest.mark.parametrize("is_saved", [False, True])
def test_a_raised_king_leaves_his_heirs_reign_standing(is_saved):
    raised = verbs.apply_event(verbs.advance(earldom("yagura"), 18), "Odo", "resurrection")
    if is_saved:
        raised = campaign_in(rows_holding(raised))
    campaign = verbs.advance(raised, 5)
    assert reigns(campaign) == [("Odo Fen", 1000, 1010, "death"), ("Tam", 1010, None, None)]
    own = [(type(e), e.date) for e in campaign.history.of(1) if isinstance(e, Death | Return)]
    assert own == [(Death, 1010), (Return, 1018)]
    statuses = [campaign.on(year).person(1).status for year in (1009, 1010, 1017, 1018)]
    assert statuses == ["Alive", "Dead", "Dead", "Alive"]


def test_a_death_that_is_taken_back_takes_back_the_succession():
    campaign = verbs.edit_person(verbs.advance(earldom(), 18), "Odo", {"died": None})
    assert reigns(campaign) == [("Odo Fen", 1000, None, None)]


def test_a_late_found_elder_son_unseats_nobody_but_joins_the_line():
    hugh = {"name": "Hugh", "born": 975, "father": "Odo", "spared": "yes"}
    campaign = verbs.add_person(verbs.advance(earldom(), 15), hugh)
    assert reigns(campaign) == [("Odo Fen", 1000, 1010, "death"), ("Tam", 1010, None, None)]
    assert verbs.heirs_to(campaign, "Earl") == [campaign.find("Hugh").id]
    assert holders(verbs.edit_person(campaign, "Tam", {"died": 1020}), 1020) == ["Hugh"]


def test_an_elder_son_who_is_found_in_time_inherits():
    hugh = {"name": "Hugh", "born": 975, "father": "Odo", "spared": "yes"}
    assert holders(verbs.add_person(verbs.advance(earldom(), 9), hugh), 1010) == ["Hugh"]


def test_an_ended_title_keeps_its_past_and_passes_to_nobody():
    campaign = verbs.end_title(verbs.advance(earldom(), 5), "earl")
    for one in (campaign, campaign_in(rows_holding(campaign))):
        assert reigns(verbs.advance(one, 20)) == [("Odo Fen", 1000, 1005, "abolished")]
    assert verbs.heirs_to(campaign, "Earl") == []
    with pytest.raises(SheetgenError, match="ended already"):
        verbs.end_title(verbs.advance(campaign, 1), "Earl")


def test_an_ended_title_can_be_given_again():
    ended = verbs.advance(verbs.end_title(verbs.advance(earldom(), 5), "Earl"), 10)
    campaign = verbs.bestow_title(ended, "Earl", "Maud")
    assert reigns(campaign) == [
        ("Odo Fen", 1000, 1005, "abolished"),
        ("Maud Fen", 1015, None, None),
    ]


def test_a_title_that_ends_on_the_day_of_a_succession_keeps_the_reign_before():
    campaign = verbs.end_title(verbs.advance(earldom(), 10), "Earl")
    assert (holders(campaign, 1009), holders(campaign, 1010)) == (["Odo Fen"], [])


def test_a_title_that_ends_on_its_first_day_is_forgotten():
    campaign = verbs.end_title(earldom(), "Earl")
    assert (campaign.titles, holders(campaign, 1000), holders(campaign, 1010)) == ((), [], [])


def test_a_renamed_title_keeps_its_reigns():
    campaign = verbs.rename_title(verbs.advance(earldom(), 15), "earl", " Duke  of Fen ")
    assert campaign.titles == ("Duke of Fen",)
    assert reigns(campaign, "Duke of Fen") == reigns(earldom())
    assert verbs.rename_title(earldom(), "Earl", "EARL").titles == ("EARL",)


@pytest.mark.parametrize(
    ("verb", "words", "message"),
    [
        (verbs.rename_title, ("Earl", "reeve"), "called reeve already"),
        (verbs.rename_title, ("Earl", " "), "Give a title"),
        (verbs.rename_title, ("Erl", "Duke"), 'Did you mean "Earl"'),
        (verbs.end_title, ("Duke",), "is not a title"),
        (verbs.bestow_title, ("Duke", "Tam", "oldest"), 'Did you mean "eldest"'),
        (verbs.bestow_title, ("Duke", "Nobody"), "Nobody in the roster"),
    ],
)
def test_a_slip_with_a_title_is_refused(verb, words, message):
    with pytest.raises(SheetgenError, match=message):
        verb(verbs.bestow_title(earldom(), "Reeve", "Maud"), *words)


@pytest.mark.parametrize("is_saved", [False, True])
def test_nobody_inherits_between_their_death_and_their_return(is_saved):
    wat = {"name": "Wat", "born": 999, "father": "Odo", "spared": "yes"}
    start = family(ODO | {"died": 1030}, MAUD, TAM | {"died": 1005}, wat, game="yagura")
    campaign = verbs.advance(verbs.bestow_title(start, "Earl", "Odo"), 18)
    campaign = verbs.apply_event(campaign, "Tam", "resurrection")
    campaign = verbs.edit_person(campaign, "Odo", {"died": 1010})
    if is_saved:
        campaign = campaign_in(rows_holding(campaign))
    assert reigns(campaign) == [("Odo Fen", 1000, 1010, "death"), ("Wat", 1010, None, None)]
