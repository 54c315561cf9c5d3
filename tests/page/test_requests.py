"""The Python half of the page, without a browser."""

import json
import re
from pathlib import Path

import pytest

import sheetgen
from sheetgen.page.book import BOOK
from sheetgen.page.requests import answer
from tests.printing.printouts import html_text

pytestmark = pytest.mark.usefixtures("few_spare_rows")

TABLE = """Name,Race,Age,Str,Seems
Orla Reed,Human,58,11,
Lady Ash,Elf,300,9,"Human, 30"
"""
CALENDAR = """name: Vale
months: {Frost: 180, Thaw: 180}
eras: [{name: OK, year_one: 1}, {name: AR, year_one: 1401}]
"""


def ask(verb, **arguments):
    reply = json.loads(answer(verb, json.dumps(arguments)))
    assert "details" not in reply.get("refusal", {}), reply
    return reply.get("result") or reply["refusal"]


def step(verb, **arguments):
    result = ask(verb, **arguments)
    Path(result["file"]).replace(BOOK)
    return result


def ids_by_name():
    return {row["name"]: row["id"] for row in ask("overview", secrets=True)["rows"]}


@pytest.fixture(scope="module")
def workbook(tmp_path_factory):
    table = tmp_path_factory.mktemp("page") / "people.csv"
    table.write_text(TABLE)
    saved = sheetgen.import_roster("d20", table, table.with_suffix(".xlsx"), seed=1, year=1372)
    return saved.path.read_bytes()


@pytest.fixture
def ids(workbook, here):
    BOOK.write_bytes(workbook)
    return ids_by_name()


@pytest.mark.parametrize("game", ["joyous-heroes", "srd5", "yagura"])
def test_games_unlike_d20_can_be_shown_and_added_to(game, here):
    step("npcs", game=game, count=3, seed="1")
    added = step("edit", id=None, entries={"name": "Wat", "aged": "30"})["id"]
    for secrets in (True, False):
        rows = ask("overview", secrets=secrets)["rows"]
        assert [row["cells"][:2] for row in rows[3:]] == [["Wat", "30"]]
        assert ask("person", id=added, secrets=secrets)["summary"].endswith("aged 30")
    Path("rules.yaml").write_text(ask("first_rules")["text"])
    checked = ask("check_rules", path="rules.yaml")
    assert checked["faults"] == []
    assert checked["game"]["title"].endswith(" with house rules")


def test_a_person_has_their_life_and_the_working_of_each_score(ids):
    orla = ask("person", id=ids["Orla Reed"], secrets=False)
    assert {"label": "Str", "text": "11", "working": "14, −3 for Old"} in orla["scores"]
    assert [(stage["name"], stage["year"]) for stage in orla["life"][-2:]] == [
        ("Old", "1367"),
        ("Venerable", "1384"),
    ]
    assert not any(fact["secret"] for fact in orla["facts"])


def test_a_disguise_holds_while_secrets_are_covered(ids):
    step("advance", years="1")
    step("apply", id=ids["Lady Ash"], event="magical_aging", entries={"years": "100"})
    assert ask("person", id=ids["Lady Ash"], secrets=True)["summary"].startswith("Elf")
    assert ask("person", id=ids["Lady Ash"], secrets=False)["summary"] == "Human · Adult · aged 31"
    assert [line["name"] for line in ask("overview", secrets=True)["chronicle"]] == ["Lady Ash"]
    assert ask("overview", secrets=False)["chronicle"] == []
    step("advance", years="5")
    told = [(line["name"], line["what"]) for line in ask("overview", secrets=False)["chronicle"]]
    assert told == [("Lady Ash", "Reaches Middle Age, aged 35")]


def test_an_edit_may_change_name_age_and_race_at_once(ids):
    step("edit", id=ids["Orla Reed"], entries={"name": "Orla Oak", "aged": "130", "race": "Dwarf"})
    assert ask("entries", id=ids["Orla Reed"])["born"] == "1242"
    assert (
        ask("person", id=ids["Orla Reed"], secrets=True)["summary"]
        == "Dwarf · Middle Age · aged 130"
    )
    assert not ask("overview", secrets=True)["hasProblems"]


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ({"name": ""}, "Give a name"),
        ({"seems": "a tall stranger"}, "needs an age"),
        ({"died": "1200"}, "Died is before the year of birth"),
        ({"max_age_roll": "999"}, "their dice cannot give 999"),
    ],
)
def test_an_edit_that_would_make_a_fault_is_refused(ids, entries, message):
    refusal = ask("edit", id=ids["Orla Reed"], entries=entries)
    assert message in refusal["messages"][0]
    assert refusal["isSecret"] == (message != "Give a name")


def test_people_join_a_campaign_whose_ruleset_is_only_in_its_workbook(here):
    Path("mine.yaml").write_text("extends: d20\ntables: {races: {Goblin: {like: Half-Orc}}}")
    step("npcs", game="mine.yaml", count=1, seed="1")
    Path("mine.yaml").unlink()
    assert step("npcs", count=2, seed="2", entries={"race": "Goblin"})["notes"] == []
    rows = ask("overview", secrets=True)["rows"]
    assert ["Goblin" in row["cells"] for row in rows[1:]] == [True, True]
    Path("again.yaml").write_text(ask("first_rules")["text"], "utf-8")
    assert "Goblin" in ask("check_rules", path="again.yaml")["game"]["group"]["choices"]


def test_a_refusal_leaves_out_the_command_lines_remedy(here):
    Path("people.csv").write_text("Name,Born\nOrla,1314\n")
    refusal = ask("import_table", game="d20", table="people.csv", seed="1")
    assert [question["argument"] for question in refusal["questions"]] == ["year"]
    assert "--" not in json.dumps(refusal)
    assert not refusal["isSecret"]


def test_a_cause_of_death_that_the_gm_wrote_is_covered(ids):
    step("edit", id=ids["Orla Reed"], entries={"died": "1373", "cause": "the baron's poison"})
    step("advance", years="2")
    assert "poison" in json.dumps(ask("overview", secrets=True)["chronicle"])
    covered = ask("overview", secrets=False)
    assert [line["what"] for line in covered["chronicle"]] == ["Dies, aged 59"]
    assert "poison" not in json.dumps([covered, ask("person", id=ids["Orla Reed"], secrets=False)])


def test_what_new_rules_change_for_a_disguised_person_is_secret(ids):
    Path("rules.yaml").write_text(
        "extends: d20\ntables: {races: {Elf: {old: 310}, Human: {old: 60}}}"
    )
    differences = step("update", rules="rules.yaml")["differences"]
    categories = {one["name"]: one["secret"] for one in differences if one["label"] == "Category"}
    assert categories == {"Orla Reed": False, "Lady Ash": True}


def test_a_calendar_lets_days_pass_and_a_birthday_be_typed(ids):
    step("update", calendar="gregorian")
    step("advance", days="40")
    assert "10 February 1372" in ask("overview", secrets=False)["date"]
    step("edit", id=ids["Orla Reed"], entries={"born": "3 March 1314"})
    step("edit", id=ids["Orla Reed"], entries={"name": "Orla Oak"})
    orla = ask("person", id=ids["Orla Reed"], secrets=False)
    assert {"label": "Born on", "text": "3 March 1314", "secret": False} in orla["facts"]
    assert ask("entries", id=ids["Orla Reed"])["born"] == "3 March 1314"
    (birthday,) = ask("overview", secrets=False)["birthdays"]
    assert (birthday["date"], birthday["age"]) == ("3 March 1372", 58)
    printed = ask("printout", what="birthdays", who=[], gm=False, include=[])
    assert "Orla Oak" in Path(printed["file"]).read_text("utf-8")
    step("edit", id=ids["Orla Reed"], entries={"born": "3 March 1315 AD", "died": "AD 1370"})
    typed = ask("entries", id=ids["Orla Reed"])
    assert (typed["born"], typed["died"]) == ("3 March 1315", "1370")


def test_a_person_typed_into_a_household_joins_its_tree_and_inherits(here):
    step("npcs", game="d20", count=12, seed="1", kind="households", entries={"race": "Human"})
    Path("earl.csv").write_text("Name,Age,Sex\nOdo Varn,50,Male\n")
    assert step("import_table", table="earl.csv", seed="1")["added"] == 1
    rows = ask("overview", secrets=False)["rows"]
    (earl,) = (row["id"] for row in rows if row["name"] == "Odo Varn")
    heir = step("edit", id=None, entries={"name": "Wat Varn", "aged": "20", "father": "Odo Varn"})
    assert step("title", id=earl, title="Earl")["heirs"] == ["Wat Varn"]
    (tree,) = ask("person", id=heir["id"], secrets=False)["family"]
    assert [(line["name"], line["depth"]) for line in tree["lines"]] == [
        ("Odo Varn", 0),
        ("Wat Varn", 1),
    ]
    trees = ask("printout", what="trees", who=[earl], gm=False, include=[])
    assert "Wat Varn" in Path(trees["file"]).read_text("utf-8")


def test_a_title_that_only_the_hidden_have_held_and_own_columns_are_covered(here):
    Path("people.csv").write_text("Name,Age,Hidden,Bribed by\nOdo,50,,Merra\nMerra,40,yes,\n")
    step("import_table", game="d20", table="people.csv", seed="1")
    ids = ids_by_name()
    step("title", id=ids["Odo"], title="Reeve")
    step("title", id=ids["Merra"], title="Master of Assassins")
    shown, covered = (ask("overview", secrets=secrets) for secrets in (True, False))
    assert shown["titles"] == ["Reeve", "Master of Assassins"]
    assert shown["ownColumns"] == ["Bribed by"]
    assert (covered["titles"], covered["ownColumns"]) == (["Reeve"], [])


def test_a_wedding_is_on_both_pages_and_years_have_their_era(here):
    Path("vale.yaml").write_text(CALENDAR)
    Path("people.csv").write_text(
        "Name,Race,Born,Died,Mother,Spouse\n"
        "Odo,Human,1380,,,Maud (m. 1406)\nMaud,Human,1382,,,\n"
        "Joan,Human,1350,1402,,\nTam,Human,1404,,Joan,\n"
    )
    vale = {"game": "d20", "calendar": "vale.yaml", "year": "1405", "seed": "1"}
    step("import_table", table="people.csv", **vale)
    ids = ids_by_name()
    joan = ask("entries", id=ids["Joan"])
    assert (joan["born"], joan["died"]) == ("1350 OK", "2 AR")
    (note,) = step("advance", years="2")["notes"]
    assert note.endswith("the death in 2 AR is too long before the birth in 4 AR.")

    def told(name, secrets):
        lines = ask("person", id=ids[name], secrets=secrets)["chronicle"]
        return [(line["year"], line["what"]) for line in lines]

    assert told("Odo", True) == told("Odo", False) == [("6 AR", "Marries Maud")]
    assert told("Maud", True) == told("Maud", False) == [("6 AR", "Marries Odo")]
    assert told("Tam", True) == told("Tam", False) == []

    assert step("update", households=True)["notes"][-1] == note
    census = sheetgen.advance(BOOK, years=1, out="later.xlsx").notes[-1]
    assert re.search(r"rolled ahead, to \d+ AR\.$", census)


def test_house_rules_get_the_faults_and_the_warnings_of_check(here):
    gap = "tables:\n  t: {columns: [x], rows: {0-9: 1, 20+: 2}}\nvalues: {v: 't[age].x'}"
    Path("gap.yaml").write_text(f"extends: srd5\n{gap}")
    checked = ask("check_rules", path="gap.yaml")
    assert [(f["line"], "no row holds 10–19" in f["message"]) for f in checked["faults"]] == [
        (3, True)
    ]
    assert checked["game"]
    Path("days.yaml").write_text("extends: srd5\ncalendar: julian")
    assert ask("check_rules", path="days.yaml")["game"] is None


def test_a_person_s_secrets_give_one_answer_to_when_and_why_they_die(ids):
    def secrets_after(**entries):
        step("edit", id=ids["Orla Reed"], entries=entries)
        facts = ask("person", id=ids["Orla Reed"], secrets=True)["facts"]
        return {fact["label"]: fact["text"] for fact in facts if fact["secret"]}

    # A human lives to the end of the year in which they are 70 and the roll.
    secrets = secrets_after(max_age_roll="14", mortality="")
    assert secrets["Fate"] == "Dies aged 85, of old age"
    assert [label for label in secrets if re.search("Maximum|Dies|Fate", label)] == [
        "Fate",
        "Maximum age roll",
    ]
    secrets = secrets_after(fate="99")
    assert secrets["Fate"] == "Dies aged 99, of old age"
    assert "85" not in secrets.values()
    assert "Dies" not in json.dumps(ask("person", id=ids["Orla Reed"], secrets=False))
    assert "Fate" not in secrets_after(spared="Yes")


def test_a_form_gives_back_what_was_typed_into_it(here):
    step("npcs", game="d20", count=4, seed="1", kind="households", entries={"race": "Human"})
    step("edit", id=None, entries={"name": "Odo Varn", "aged": "50", "sex": "Male"})
    typed = {"name": "Wat", "aged": "20", "race": "Half-Elf", "str": "15", "father": "Odo Varn"}
    typed |= {"house": "The Mill", "trade": "Miller", "left_alone": "Yes", "hidden": "Yes"}
    typed |= {"fate": "80", "died": "1030", "cause": "a duel", "mortality": "Village"}
    form = ask("entries", id=step("edit", id=None, entries=typed)["id"])
    assert {name: form[name] for name in typed} == typed
    assert (form["born"], form["spared"], form["mother"]) == ("980", "", "")


def test_a_campaign_starts_with_nobody_and_its_name_heads_the_handouts(here):
    step("start", game="fullplate", seed="1", year="1200", entries={"rounding": "Up"})
    for secrets in (True, False):
        empty = ask("overview", secrets=secrets)
        assert (empty["year"], empty["rows"], empty["chronicle"]) == ("1200", [], [])
    step("rename_campaign", name="Fenwick")
    step("edit", id=None, entries={"name": "Wat", "aged": "30"})
    assert ask("open_book", path=str(BOOK))["name"] == "Fenwick"
    roster = ask("printout", what="roster", who=[], gm=False, include=[])
    assert re.search("Fenwick.*Wat", html_text(Path(roster["file"])))
    handout = ask("printout", what="handout", who=[], gm=False, include=[])
    assert "Rounding: Up" in html_text(Path(handout["file"]))


def test_a_person_is_removed(ids):
    step("remove", id=ids["Orla Reed"])
    assert list(ids_by_name()) == ["Lady Ash"]
    assert "not in this campaign" in ask("person", id=ids["Orla Reed"], secrets=True)["messages"][0]


def test_a_title_is_renamed_and_then_ended(ids):
    def titles():
        return ask("person", id=ids["Orla Reed"], secrets=False)["titles"]

    step("title", id=ids["Orla Reed"], title="Reeve")
    step("advance", years="1")
    step("rename_title", title="Reeve", name="Mayor")
    assert titles() == ["Mayor"]
    step("end_title", title="Mayor")
    assert titles() == []
    told = json.dumps(ask("overview", secrets=True)["chronicle"])
    assert ("Mayor" in told, "Reeve" in told) == (True, False)
    step("rename_title", title="Mayor", name="Alderman")
    assert ask("overview", secrets=True)["vacantTitles"] == ["Alderman"]
