"""A ruleset's changes to the tables that people are made from."""

import pytest

from sheetgen import verbs
from sheetgen.errors import SheetgenError
from sheetgen.ruleset.load import load_ruleset
from sheetgen.ruleset.model import Mix
from tests.campaigns import campaign_in, rows_holding, rows_of
from tests.ruleset.drafts import load_shipped


@pytest.fixture
def house(tmp_path):
    def load(people, more=""):
        path = tmp_path / "house.yaml"
        path.write_text(f"extends: d20\nnpcs:\n  people: {people}\n{more}")
        return load_ruleset(str(path))

    return load


def adults(ruleset, count=60, kind="adults", years=0, **options):
    campaign = verbs.start_campaign(ruleset, seed="1", today=1000)
    humans = {"race": Mix({"Human": 1})}
    campaign = verbs.add_npcs(campaign, count, kind, humans, mortality="Village", **options)
    return rows_of(verbs.advance(campaign, years))


def test_entries_are_added_and_taken_out(house):
    rows = adults(house("{add: {trades: {Witch: 40, farmer: 0}}}"))
    trades = {row["trade"] for row in rows}
    assert "Witch" in trades and "Farmer" not in trades and len(trades) > 10


def test_tables_are_replaced_for_households_too(house):
    ruleset = house("{instead: {trades: [Diver], wants: [to surface], causes: [the bends]}}")
    rows = adults(ruleset, kind="households", years=40)
    grown = [row for row in rows if row["category"] != "Child"]
    assert {(row["trade"], row["want"]) for row in grown} == {("Diver", "to surface")}
    assert {row["cause"] for row in rows} - {None, "old age"} == {"the bends"}


def test_a_ruleset_has_its_own_names_and_bodies(house):
    ruleset = house(
        "{bodies: {Human: otter}, add: {"
        "names: {river: {male: Tarka Mij, female: [Edal], family: Holt}}, "
        "looks: {otter: {fur: {sleek fur: {later: {10: 'grizzled {}'}}}}}}, instead: {marks: []}}"
    )
    rows = adults(ruleset, 30, culture="River")
    assert {row["name"] for row in rows} == {"Tarka Holt", "Mij Holt", "Edal Holt"}
    assert {row["look"] for row in rows} == {"grizzled sleek fur"}


def test_with_no_set_people_have_only_names(house):
    rows = adults(house("{set: none}"), 20, kind="households", years=30)
    assert {(row["trade"], row["look"], row["manner"], row["want"]) for row in rows} == {
        (None,) * 4
    }


def test_a_games_own_trade_is_the_only_one_rolled(house):
    ruleset = house("{}", "inputs: {trade: {one_of: [Fisher], default: Fisher}}")
    assert {(row["trade"], row["kin_trade"]) for row in adults(ruleset, 5)} == {("Fisher", None)}


def test_a_games_own_look_and_ours_are_saved_apart(house):
    ruleset = house("{}", "inputs: {look: {type: whole, roll: 3d6}}")
    campaign = verbs.add_npcs(verbs.start_campaign(ruleset, seed="1"), 1, "adults")
    campaign = verbs.edit_person(campaign, 1, {"look": 12, "kin_look": "bald"})
    (row,) = rows_of(campaign_in(rows_holding(campaign)))
    assert (row["look"], row["kin_look"]) == (12, "bald") and row["want"]


@pytest.mark.parametrize(
    ("people", "message"),
    [
        ("{set: steampunk}", "scifi"),
        ("{add: {trade: [Witch]}}", 'Did you mean "trades"'),
        ("{add: {trades: Witch}}", "must be a list"),
        ("{add: {trades: {Witch: [1, 2]}}}", "one each for hamlet, village, town, city"),
        ("{add: {trades: {Witch: -1}}}", "must be a number from 0"),
        ("{add: {trades: {Witch: {ages: 50+}}}}", "ages has no say in this table"),
        ("{add: {wants: {to fly: [1, 2, 3, 4]}}}", "only a trade has a weight for each size"),
        ("{add: {causes: {a curse: {ages: old}}}}", "must be a range"),
        ("{add: {causes: {a curse: {trades: [Smyth]}}}}", 'Did you mean "Smith"'),
        ("{add: {names: {river: {male: Tarka}}}}", "needs female names"),
        ("{bodies: {Human: scalled}}", 'Did you mean "scaled"'),
    ],
)
def test_a_fault_is_told_at_its_line(house, people, message):
    with pytest.raises(SheetgenError, match=rf"house.yaml:3:\d+: .*{message}"):
        house(people)


def test_a_misspelt_best_score_is_told(house):
    (warning,) = house("{}", "  best_scores: {class: {Bard: [chr]}}").warnings
    assert "house.yaml:4" in warning and 'Did you mean "cha"' in warning


@pytest.mark.parametrize("game", ["d20", "cepheus"])
def test_the_built_in_tables_fit_together(game):
    tables = load_shipped(game).npcs.people
    trades = {trade.lower() for trade in tables.table("trades")}
    assert {trade for cause in tables.table("causes").values() for trade in cause.trades} <= trades
    houses = [*tables.houses["first"].split(", "), tables.houses["lodging"]]
    assert {trade.lower() for trade in houses} <= trades


@pytest.mark.parametrize("game", ["srd5", "pathfinder", "pathfinder2", "starfinder", "cepheus"])
def test_every_race_has_names_and_a_body(game):
    ruleset = load_shipped(game)
    tables = ruleset.npcs.people
    for race in ruleset.choices(ruleset.fields[ruleset.group_by]):
        style, body = tables.people(race)
        assert style in tables.styles and body in tables.looks
