"""The words for deaths by illness or accident."""

from collections import Counter

import pytest

from sheetgen import verbs
from sheetgen.players import for_players
from sheetgen.world.mortality import ILLNESS
from sheetgen.world.told_causes import drawn_cause, how_they_died
from tests.campaigns import campaign_in, rows_holding, rows_of, rules_of, village


@pytest.fixture(scope="module")
def start():
    return village("d20", 200, kind="households", race="Human")


@pytest.fixture(scope="module")
def century(start):
    return verbs.advance(start, 100)


def deaths(campaign):
    return {row["id"]: (row["died"], row["cause"]) for row in rows_of(campaign) if row["died"]}


def test_deaths_have_many_causes(century):
    causes = Counter(cause for _, cause in deaths(century).values())
    assert ILLNESS not in causes and len(causes) > 25
    assert max(causes.values()) < causes.total() / 5


def test_only_new_mothers_die_in_childbirth(century):
    mothers = {id: died for id, (died, cause) in deaths(century).items() if cause == "childbirth"}
    assert mothers
    for id, died in mothers.items():
        assert any(c.mother == id and c.born == died // 1 for c in century.lives.values())
        assert how_they_died(century, century.biography(id).death) == "in childbirth"


def test_causes_follow_age_and_trade():
    def causes(age, trade):
        keys = map(str, range(300))
        return {drawn_cause(rules_of("d20"), k, age, "male", trade, gave_birth=False) for k in keys}

    assert "a fall from a roof" in causes(30, "Thatcher") - causes(30, "Baker")
    assert "the croup" in causes(1, None) - causes(30, None)
    assert "a stroke" in causes(70, None) - causes(1, None)


def test_the_cause_in_store_is_the_one_that_comes_and_on_the_same_day():
    campaign = village("d20", 100, race="Human")
    fated = {r["id"]: (r["born"] + r["fate"], r["fate_cause"]) for r in rows_of(campaign)}
    assert deaths(verbs.advance(campaign, 120)) == fated


def test_two_skips_and_a_save_give_the_same_causes(start):
    halfway = campaign_in(rows_holding(verbs.advance(start, 20)))
    assert deaths(verbs.advance(halfway, 20)) == deaths(verbs.advance(start, 40))


def test_a_recorded_cause_stays():
    campaign = verbs.advance(village("d20", 30, race="Human", age=30), 30)
    rows = rows_holding(campaign)
    dead = [row for row in rows.characters if row.inputs.get("died")]
    dead[0].inputs["cause"] = ILLNESS  # as an earlier release wrote it
    for row in dead:
        row.inputs |= {"trade": "Thatcher", "sex": "Male"}
    later = deaths(verbs.advance(campaign_in(rows), 5))
    assert [later[row.inputs["id"]][1] for row in dead] == [row.inputs["cause"] for row in dead]


def test_players_know_the_dices_causes_but_not_the_same_words_from_the_gm():
    campaign = verbs.advance(village("d20", 30, race="Human", age=30), 30)
    orla = {"name": "Orla", "born": 990, "died": 1020, "cause": "drowning"}
    campaign = verbs.add_person(campaign, orla)
    for one in (campaign, campaign_in(rows_holding(campaign))):
        *known, secret = (row["cause"] for row in rows_of(for_players(one)))
        assert secret is None and any(known)
        assert known == [row["cause"] for row in rows_of(campaign)[:-1]]


def test_someone_whom_history_has_changed_gets_a_cause_too():
    campaign = village("d20", 1, race="Human", age=20)
    campaign = verbs.advance(verbs.apply_event(campaign, "1", "magical_aging", {"years": 1}), 100)
    ((_, cause),) = deaths(campaign).values()
    assert cause != ILLNESS and rows_of(for_players(campaign))[0]["cause"] == cause
