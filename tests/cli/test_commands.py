import json
import shlex

import pytest

import sheetgen
from sheetgen import printing
from sheetgen.api.printing import build
from sheetgen.cli.main import main
from sheetgen.ruleset.load import built_in
from tests.campaigns import editing, exported, run
from tests.ruleset.drafts import EXAMPLES

pytestmark = pytest.mark.usefixtures("few_spare_rows")


def test_list_names_every_built_in_game():
    assert [line.split()[0] for line in run("list").stdout.splitlines()] == list(built_in())
    assert "magical_aging years=" in run("list", "d20").stdout


def test_show_gives_the_working():
    assert "12, -3 for Old Aged, 9" in run("show", "fullplate", "age=62", "str=12").stdout


@pytest.mark.parametrize(
    ("words", "asked"),
    [
        ("d20 age=46", None),
        ("fullplate age=46", None),
        ("d20 age=46 height_roll=4", None),
        ("d20 age=46 weight_roll=4", "Roll 2d10 for Height roll."),
        ("mine.yaml age=46", "Roll 2d6 for Luck."),
    ],
)
def test_show_asks_only_for_a_roll_that_is_wanted(here, words, asked):
    (here / "mine.yaml").write_text(
        "extends: d20\ninputs: {luck: {roll: 2d6}}\nvalues: {fortune: {is: luck + 1, main: yes}}\n"
    )
    said = run("show", *words.split()).stdout
    assert asked in said if asked else "Problem" not in said


def test_show_gives_flat_json_and_another_races_years():
    shown = json.loads(
        run("show", "d20", "race=dwarf", "age=125", "--as", "Human", "--json").stdout
    )
    expected = {"race": "Dwarf", "category": "Middle Age", "class": None, "age_as": 35}
    assert expected.items() <= shown.items()


def test_odds_as_json_bars_and_roll_tables(here):
    odds = json.loads(run("odds", "fullplate", "max_age", "--json").stdout)
    assert (odds["outcomes"]["73"], odds["mean"]) == (1 / 20**3, 101.5)
    assert "Average: 7" in run("odds", "joyous-heroes", "trait_years", "learned=yes").stdout
    run("odds", "d20", "height", "--foundry", "f.json", "--obsidian", "o.md")
    assert json.loads((here / "f.json").read_text())["formula"] == "1d100"
    assert "dice: 1d100" in (here / "o.md").read_text()


@pytest.mark.parametrize(
    ("command", "code", "message"),
    [
        ("show d20 age=-1", 1, "Age must be a number, 0 or more"),
        ("show d20 race=Hlaf-Elf", 1, 'Did you mean "Half-Elf"'),
        ("show d21", 1, 'Did you mean "d20"'),
        ("show d20 age", 2, "needs a name, an = and a value"),
        ("npcs d20 -n 0 -o a.csv", 2, "-n"),
        ("npcs d20 -n 1 -o a.doc", 1, "the ending picks the format"),
        ("npcs d20 -n 1 --year soon -o a.csv", 1, "Write a plain number"),
        ("npcs fullplate -n 1 minimum_score=-1 -o a.csv", 1, "Minimum score must be"),
        ("advance missing.xlsx --years 1 -o a.xlsx", 1, "there is no such file"),
        ("new d20", 1, "is built in"),
    ],
)
def test_bad_input_gets_a_message_and_writes_nothing(here, command, code, message):
    result = run(*shlex.split(command), expect=code)
    assert message in result.stderr and not result.stdout and not list(here.iterdir())


def test_the_same_command_twice_is_fine_but_another_result_needs_force(here):
    command = ["npcs", "srd5", "-n", 3, "-o", "a.xlsx", "--seed"]
    run(*command, 1), run(*command, 1)
    first = (here / "a.xlsx").read_bytes()
    assert "--force" in run(*command, 2, expect=1).stderr
    assert (here / "a.xlsx").read_bytes() == first
    run(*command, 2, "--force")
    assert (here / "a.xlsx").read_bytes() != first


def test_a_fresh_seed_is_printed_and_repeats_the_result(here):
    seed = run("npcs", "srd5", "-n", 3, "-o", "a.csv").stderr.split("--seed ")[1].split(".")[0]
    run("npcs", "srd5", "-n", 3, "--seed", seed, "-o", "a.csv")


def test_newcomers_are_alive_in_the_year_that_the_gm_typed(here):
    run("npcs", "srd5", "-n", 5, "--seed", 1, "-o", "a.xlsx")
    with editing(here / "a.xlsx") as edit:
        edit.named("campaign_year").value = 1200
    run("npcs", "srd5", "-n", 40, "--into", "a.xlsx", "-o", "b.xlsx")
    assert {row["status"] for row in list(exported(here / "b.xlsx").values())[5:]} == {"Alive"}
    for clash, message in (
        (["d20"], "uses the ruleset srd5"),
        (["srd5", "--year", 3], "year 1200"),
    ):
        assert (
            message
            in run("npcs", *clash, "-n", 1, "--into", "a.xlsx", "-o", "c.xlsx", expect=1).stderr
        )


def test_five_lines_of_house_rules_show_in_workbook_cards_and_npcs(here):
    from pypdf import PdfReader

    path = EXAMPLES["house-rules"]
    assert len([line for line in path.read_text().splitlines() if line[:1] not in "#"]) <= 5
    races = sheetgen.show(path).ruleset.tables["races"].rows
    newest = list(races)[-1]
    run("build", path, "-o", ".")
    run("npcs", path, "-n", 200, "--seed", 1, "-o", "village.xlsx")
    people = exported(here / "village.xlsx").values()
    assert newest not in sheetgen.show("d20").ruleset.tables["races"].rows
    assert newest in {row["race"] for row in people}
    assert all(
        row["age"] < 25 for row in people if (row["race"], row["category"]) == ("Elf", "Child")
    )
    assert (
        newest.lower()
        in "".join(p.extract_text() for p in PdfReader("house-rules-cards.pdf").pages).lower()
    )
    with editing(here / "house-rules.xlsx") as edit:
        assert edit.named("rule_races_adulthood", 3).value == 25
        assert edit.named("rule_races", len(races)).value == newest


def test_without_pango_the_workbooks_still_build(here, monkeypatch):
    def no_pango(*arguments):
        raise printing.MissingPangoError

    monkeypatch.setitem(build._PRINTS, "cards", no_pango)
    assert "Pango" in run("build", "srd5", "cphera").stderr
    assert sorted(path.name for path in (here / "output").iterdir()) == ["cphera.xlsx", "srd5.xlsx"]


def test_check_runs_the_examples_through_engine_and_formulas(here):
    run("new", "mine")
    assert "has no faults" in run("check", "mine").stdout
    (here / "wrong.yaml").write_text(
        "extends: d20\nexamples: [{given: {age: 1}, expect: {category: Old}}]"
    )
    assert "expects category to be Old, but it is Child" in run("check", "wrong", expect=1).stderr
    (here / "fine.yaml").write_text("extends: srd5\nvalues: {x: floor(age - age / 1000000000000)}")
    assert "As formulas" in run("check", "fine", expect=1).stderr


def test_a_new_ruleset_finds_the_one_that_it_extends_from_its_own_folder(here):
    run("new", "base", "--extends", "srd5")
    run("new", "world/mine", "--extends", "base.yaml")
    run("show", "world/mine.yaml", "age=30")


@pytest.mark.program
def test_every_help_ends_in_an_example_that_runs(here):
    (here / "people.csv").write_text("Name,Age\nAda,30\n")
    (here / "nobles.csv").write_text("Name,Age,House,Mother\nOda,30,Varn,\nIvo,5,Varn,Oda\n")
    run("roster", "d20", "nobles.csv", "-o", "realm.xlsx")
    examples = {}
    for name in main.list_commands(None):
        examples[name] = shlex.split(run(name, "--help").stdout.splitlines()[-1])
        assert examples[name][:2] == ["sheetgen", name]
    examples["npcs"][examples["npcs"].index("-n") + 1] = "10"
    examples["npcs"] += ["--seed", "1"]
    for name in sorted(examples, key=lambda name: name not in ("npcs", "new")):
        run(*examples[name][1:])


def test_the_verbs_are_a_library_that_prints_nothing(here, capfd):
    saved = sheetgen.npcs("srd5", 5, "a.xlsx", {"race": "Elf"}, seed=1)
    later = sheetgen.advance(saved.path, 0.5, sheetgen.Output("b.json", players=True))
    assert (later.campaign.today, later.for_players) == (1000.5, True)
    assert sheetgen.verify("a.xlsx").wrong == 0
    assert all(callable(getattr(sheetgen, name)) for name in sheetgen.__all__)
    assert capfd.readouterr() == ("", "")


def test_an_export_that_shows_the_hidden_says_so(here):
    def is_told(hidden, *options):
        (here / "a.csv").write_text(f"Name,Age,Hidden\nSpy,30,{hidden}\n")
        said = run("roster", "srd5", "a.csv", "--seed", 1, *options, "--force", "-o", "a.md").stderr
        return "add --players" in said

    assert [is_told("yes"), is_told("yes", "--players"), is_told("no")] == [True, False, False]
