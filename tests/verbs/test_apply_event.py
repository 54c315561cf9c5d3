import pytest

from sheetgen.errors import SheetgenError
from sheetgen.story.chronicle import news_since
from sheetgen.verbs import apply_event
from tests.campaigns import campaign_of, rows_of


def applied(game, inputs, event, **given):
    before = campaign_of(game, inputs)
    after = apply_event(before, 1, event, given)
    return rows_of(before)[0], rows_of(after)[0], news_since(before, after)


def test_a_human_rejuvenated_to_young_adult_has_a_body_of_25_and_the_same_mind():
    _, after, (line,) = applied("yagura", {"born": 940}, "partial_rejuvenation", categories=2)
    assert (after["physical_age"], after["category"]) == (25, "Young Adult")
    assert (after["age"], after["mental_age"], after["mental_category"]) == (60, 60, "Old")
    assert "Category Old" in line.before and "Category Young Adult" in line.after


def test_fate_is_rolled_anew():
    before, after, _ = applied(
        "fullplate", {"born": 980, "max_age_roll": 30}, "magical aging", years=40
    )
    assert 100 < before["fate"] < 102 and 60 < after["fate"] < 62 and after["problem"] is None


def test_aging_past_certain_death_kills_now_and_never_in_the_past():
    _, after, lines = applied("d20", {"born": 940, "max_age_roll": 5}, "magical_aging", years=40)
    assert (after["status"], after["died"], after["age"]) == ("Dead", 1000, 60)
    assert lines[-1].what == "Dies of old age, aged 60"


def test_the_resurrected_have_not_aged_while_dead():
    inputs = {"born": 900, "died": 980, "con": 16, "ill": True, "failed_saves": 3}
    _, after, _ = applied("yagura", inputs, "resurrection")
    assert (after["status"], after["physical_age"]) == ("Alive", 80)
    assert (after["ill"], after["failed_saves"]) == (False, 2)


def test_a_ghost_rolls_its_own_years():
    assert applied("srd5", {"born": 980}, "magical_aging")[1]["physical_shift"] in (10, 20, 30, 40)


@pytest.mark.parametrize(
    ("inputs", "event", "given", "message"),
    [
        ({"born": 900, "died": 950}, "magical_aging", {"years": 1}, "is dead"),
        ({"born": 992}, "yearly_save", {}, "is not due"),
        ({"born": 980}, "resurrection", {}, "is alive"),
        ({"born": 980}, "magical_aging", {}, "needs Years"),
        ({"born": 980}, "magical_aging", {"years": "lots"}, "is not a number"),
        ({"born": 980}, "magic_aging", {}, 'Did you mean "magical_aging"'),
        ({"born": 980, "race": "Genasi"}, "magical_aging", {"years": 1}, "Mend Number 1's row"),
    ],
)
def test_an_event_that_cannot_apply_is_refused(inputs, event, given, message):
    with pytest.raises(SheetgenError, match=message):
        applied("yagura", inputs, event, **given)


def test_namesakes_are_told_apart_by_id():
    campaign = campaign_of("d20", {"name": "Tom Fen"}, {"name": "Tom Ley"})
    assert campaign.find("tom ley") is campaign.find("2") is campaign.people[1]
    with pytest.raises(SheetgenError, match=r"1 \(Tom Fen\), 2 \(Tom Ley\)"):
        campaign.find("Tom")
