"""The lists in tables/ and rosters/, each of a kind that GMs keep."""

import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

import sheetgen
from sheetgen import verbs
from sheetgen.cli.campaigns.roster import roster
from sheetgen.errors import SheetgenError
from sheetgen.importer.questions import QuestionsError
from sheetgen.players import for_players
from sheetgen.workbook.rows.read_campaign import read_campaign
from sheetgen.world.view import view_of
from tests.campaigns import campaign_in, rows_holding

HERE = Path(__file__).parent
TABLES = HERE / "tables"


@pytest.fixture
def table(read):
    def table(name, ruleset="d20", year=1375, **options):
        return read(None, ruleset, file=TABLES / name, year=year, **options)

    return table


RIGHT = {
    "dod.md": (
        "name age status spared",
        [
            ("Osbert Crake", 71, "Dead", False),
            ("Ilsa Crake", 75, "Dead", False),
            ("Perrin Crake", 25, "Alive", False),
        ],
    ),
    "alive-unreadable.csv": ("status", [("Alive",), ("Dead",)]),
    "twice.md": (
        "name age status",
        [("Wystan Orle", 58, "Dead"), ("Hamo Orle", 53, "Dead"), ("Drew Orle", 68, "Dead")],
    ),
    "nan.csv": ("name Role", [("Quill", "pilot"), ("Rusk", None)]),
    "short-rule.md": ("name age", [("Ada", 61)]),
    "no-sex.csv": ("sex", [("Female",), (None,)]),
    "other-sex.csv": ("sex", [("Nonbinary",), ("X",), (None,), ("Female",)]),
    "surname.csv": ("name", [("Tobin Reeve",), ("Tobin Marl",)]),
    "birthplace.csv": ("age Born", [(30, "Saltmere"), (45, "Upper Dray")]),
    "class.csv": (
        "class Class",
        [(None, "Commoner"), (None, "Expert 2"), ("Fighter", "Fighter 4")],
    ),
    "two-birth-columns.csv": ("race born ancestry", [("Human", 1340, "old blood")]),
    "names-only.csv": ("name", [("Orrin Vale",), ("Petra Sloe",), ("Quennel",)]),
    "marks.md": ("name", [("Ansa (the miller)",)]),
    "notes": (
        "name race sex age",
        [("Rowan Pike", "Halfling", "Female", 44), ("Sable", "Human", None, 52)],
    ),
    "people.json": ("name born died", [("Tam Orrel", 1322, 1370)]),
    "birthday.csv": ("born Born", [(1340, "1340-01-02"), (1340, "1340-12-30")]),
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_list_with_one_meaning_is_read_with_no_problem(table, name):
    result, (keys, people) = table(name), RIGHT[name]
    assert result.pick(*keys.split()) == people
    assert (result.problems, set(result.column("problem"))) == ([], {None})


def test_a_status_may_give_the_year_of_death(table):
    result = table("status-words.csv")
    assert result.column("status") == ["Dead"] * 6
    assert result.column("died")[:2] == [1360, 1361]
    assert 72 <= result.column("age")[2] <= 111


def test_words_beside_a_year_of_death_raise_nobody(table):
    result = table("died-with-words.csv")
    found = result.pick("status", "died")
    status, before_1371 = found.pop(3)
    assert found == [("Dead", 1371)] * 4 + [("Alive", None)] * 2
    assert (status, result.problems) == ("Dead", [])
    assert 1360 <= before_1371 < 1371


def test_ancestors_are_not_made_immortal(table):
    result = table("ancestors.csv")
    aldric, venn, thessaly = result.rows
    assert aldric["status"] == "Dead"
    assert 72 <= aldric["age"] <= 111
    assert (venn["age"], venn["status"], venn["spared"]) == (160, "Alive", True)
    assert 'killed them by now: "Magus Venn" (row 3).' in result.notes
    assert (thessaly["race"], thessaly["spared"]) == ("?", False)
    (problem,) = result.problems
    assert problem.endswith('"Thessaly" is too old for a Human. What is their Race?')


@pytest.mark.parametrize("ruleset", ["d20", "srd5"])
def test_a_subrace_ages_as_its_race_and_keeps_its_words(table, ruleset):
    result = table("subraces.csv", ruleset)
    assert result.pick("race", "Race", "str_now") == [
        ("Elf", "High Elf", 12),
        ("Dwarf", "Hill Dwarf", 15),
        ("Halfling", "Lightfoot Halfling", 8),
        ("Dwarf", "Dwarf (mountain)", 16),
        ("Human", "Human (presumed)", 9),
        ("Elf", "Elves", 10),
    ]
    assert result.problems == []


def test_mending_a_race_never_ages_a_score_twice(read):
    text = "Name,Race,Age,Str\nSaeth,Eladrin,300,12\n"
    campaign = read(text).campaign
    (row,) = view_of(campaign).rows
    assert (row["str_now"], row["Str"]) == (None, 12)
    rows = rows_holding(campaign)
    rows.characters[0].inputs["race"] = "Elf"
    assert "Adult Str" in view_of(read_campaign(rows).campaign).rows[0]["problem"]
    campaign = campaign_in(rows)
    (row,) = view_of(campaign).rows
    assert (row["str"], row["str_now"], row["problem"]) == (15, 12, None)  # Old costs 3
    mapped = read(text, values={"race": {"eladrin": "Elf"}})
    assert mapped.pick("race", "Race", "str_now") == [("Elf", "Eladrin", 12)]


def test_a_score_that_waits_is_worked_back_at_the_age_that_it_was_given_for(read):
    campaign = read("Name,Race,Age,Str\nUna,Genasi,30,12\nVi,Human,looks 20,12\n").campaign
    campaign = verbs.advance(campaign, 10)
    typed = rows_holding(campaign)
    una, vi = typed.characters
    assert (una.inputs["str"], vi.inputs["str"]) == ("12 at age 30", "12 today")
    una.inputs["race"] = "Human"
    vi.inputs |= {"aged": 40, "in_year": campaign.today}
    campaign = campaign_in(typed)
    rows = view_of(campaign).rows
    assert [(row["age"], row["str"], row["str_now"]) for row in rows] == [
        (40, 12, 11),
        (40, 13, 12),
    ]


def test_a_seems_column_is_a_disguise(read):
    campaign = read('Name,Race,Age,Seems\nVex,Elf,300,"Human, 30"\n').campaign
    campaign = verbs.advance(campaign, 10)
    (seen,) = view_of(for_players(campaign)).rows
    assert (seen["race"], seen["age"], campaign.own_columns) == ("Human", 40, ())


def test_an_aside_to_an_age_is_kept_and_changes_nothing(table):
    result = table("age-with-aside.csv")
    assert result.pick("age", "approximate")[:3] == [(212, False), (71, False), (1100, True)]
    assert result.rows[3]["rolled"].startswith("Age")
    assert result.column("age_as_written")[::3] == ["212 (looks 30)", "Unknown (very old)"]
    assert 'type another under Seems: "212 (looks 30)"' in result.notes
    assert result.problems == []


def test_a_year_is_found_however_it_is_spelt(table):
    result = table("year-spellings.csv", year=12430)
    born = result.column("born")
    assert 12390 <= born.pop(1) <= 12399
    assert born == [12400, 12380, 12370, 12395]
    assert result.column("approximate") == [False, True, True, False, False]


@pytest.mark.parametrize("columns", [{}, {"Corl": "name"}])
def test_a_list_with_no_header_is_told_only_to_add_one(table, columns):
    with pytest.raises(SheetgenError, match=r"^\S+ has no header. Add a first row[^\n]*$"):
        table("no-header.csv", columns=columns)


def test_a_list_in_another_language_is_read_or_asked_about(table, read):
    assert table("spanish.csv", columns={"Nombre": "name"}).pick("race", "age") == [("Elf", 130)]
    with pytest.raises(QuestionsError) as raised:
        read("Imię,Rasa,Wiek\nAnsa,Elf,130\n")
    asked = {question.header: question.likely for question in raised.value.questions}
    assert asked == {"Imię": "name", "Rasa": "race", "Wiek": "age"}


def test_a_stated_size_wins_and_a_bare_one_is_asked_about(table):
    with pytest.raises(QuestionsError, match='"182" under "Height"') as raised:
        table("sizes.csv")
    result = table("sizes.csv", columns={q.header: q.likely for q in raised.value.questions})
    assert result.pick("height", "weight") == [(72, 176), (72, 287)]


def test_an_unknown_race_is_told_once_with_no_far_fetched_hint(table):
    result = table("messages.csv")
    assert result.notes.count("Yeva") == 1
    assert len(result.problems) == 2
    assert "Halfling" not in result.problems[1]
    assert "which it counts as, or add it" in result.problems[1]


def test_one_fault_in_many_rows_is_one_line_with_a_count(table, read):
    result = table("same-fault.csv")
    assert [(q.value, q.count) for q in result.imported.questions] == [("1", 4), ("0", 2)]
    assert result.notes.count('Gender: "1"') == 1
    mapped = table("same-fault.csv", values={"Gender": {"1": "Male", "0": "Female"}})
    assert mapped.column("sex").count("Male") == 4
    (problem,) = read("Name,Race,Age\n" + "Al,Orc,30\n" * 308).problems
    assert "(308 in all)" in problem


@pytest.mark.parametrize("name", ["clean.csv", "european.csv", "notes.md"])
def test_one_village_is_the_same_however_it_is_kept(read, name):
    assert read(None, file=HERE / "rosters" / name).pick("name", "race", "age", "str_now") == [
        ("Éowen Marsh", "Human", 24, 12),
        ("Borin Deepdelve", "Dwarf", 130, 15),
        ("Silaqui", "Elf", 270, 9),
        ("Tam O'Dell", "Half-Elf", 31, 11),
        ("Pip", "Halfling", 9, None),
        ("Old Gruna", "Half-Orc", 75, 14),
    ]


def test_a_vague_list_keeps_its_eight_people(read):
    result = read(None, file=HERE / "rosters" / "vague.csv")
    assert result.column("status") == ["Alive"] * 7 + ["Dead"]


def test_one_run_asks_everything_and_its_command_answers_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    header = ["Name", "Born", "Age", 'It\'s $(x)="folk"', "Alive"]
    rows = [["Ada", "1340", "32", "Elf", "NEJ"], ["Bo", "1342", "30", "Elf", "NEJ"]]
    Path("my list.tsv").write_text("\n".join(map("\t".join, [header, *rows])))
    with pytest.raises(QuestionsError) as raised:
        sheetgen.import_roster("d20", "my list.tsv", sheetgen.Output("a b.csv", force=True), seed=1)
    error = raised.value
    assert [(q.argument, q.count) for q in error.questions] == [
        ("columns", 2),
        ("values", 2),
        ("year", 2),
    ]
    assert error.preview == [header, *rows]
    command = error.remedy.splitlines()[-1].replace("DEAD-OR-ALIVE", "alive")
    assert "'It'\"'\"'s $(x)=" in command
    run = CliRunner().invoke(roster, shlex.split(command)[2:])
    assert "Wrote a b.csv: 2 characters in the year 1372" in run.output


def test_a_seed_rolls_the_newcomers_to_a_workbook(tmp_path):
    sheetgen.npcs("d20", 1, book := tmp_path / "v.xlsx", seed=1)

    def rolls(seed):
        out = sheetgen.Output(tmp_path / "out.csv", force=True)
        saved = sheetgen.import_roster("d20", TABLES / "names-only.csv", out, into=book, seed=seed)
        return saved.campaign.people

    two, three = rolls(2), rolls(3)
    assert two == rolls(2) != three
    assert two[0] == three[0]
