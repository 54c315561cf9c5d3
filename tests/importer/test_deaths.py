"""The many places in a list where a GM marks a death."""

import json

import openpyxl
import pytest

from sheetgen.importer.questions import QuestionsError

DIED_IN = {
    "Aldric (1210-1275)": 1275,
    "Berta (d. 1360)": 1360,
    "Cole †1361": 1361,
    "† Dunn": 1372,
    "Eda † (cook)": 1372,
    "Finn RIP": 1372,
    "the late Lord Harrow": 1372,
    "Gil (1340–)": None,
    "Rip van Dorn": None,
    "Mort": None,
    "Ivo the late riser": None,
}


def test_a_name_may_tell_of_a_death_and_its_year(read):
    result = read("Name,Race\n" + "".join(f"{name},Human\n" for name in DIED_IN))
    assert result.pick("name", "died") == list(DIED_IN.items())
    assert (result.problems, result.campaign.own_columns) == ([], ())


def test_a_status_or_an_age_may_tell_of_it_in_short(read):
    rows = "A,40,d. 1360\nB,40,R.I.P.\nC,40,K.I.A.\nD,50†,\nE,died at 50,\nF,40,died at 120\n"
    result = read("Name,Age,Status\n" + rows)
    assert result.pick("age", "died") == [
        *((40, 1360), (40, 1372), (40, 1372), (50, 1372), (50, 1372), (40, 1372))
    ]


def test_a_lifespan_gives_both_years(read):
    result = read("Name,Lifespan\nAda,1210-1275\nBo,1340–\nCy (b. 1350),\n")
    assert result.pick("born", "died") == [(1210, 1275), (1340, None), (1350, None)]
    with pytest.raises(QuestionsError, match='years under "Lifespan"'):
        read(None, year_given=False)


def test_a_reign_or_a_races_span_is_not_taken_for_a_life(read):
    table = "Name,Race,Age,Lifespan\nAda,Elf,120,350-750\nBo (1360-1370),,50,\nCy,,65,1210-1275\n"
    result = read(table)
    assert result.pick("age", "died") == [(120, None), (50, None), (65, 1275)]
    assert result.problems == []


def test_a_cause_of_death_is_a_death_unless_they_are_said_to_live(read):
    result = read("Name,Cause of death,Alive\nAda,fever,\nBo,n/a,\nCy,poison,yes\n")
    assert result.column("status") == ["Dead", "Alive", "Alive"]
    assert result.rows[0]["cause"] == "fever"
    assert read("Name,Cause\nAda,free the serfs\n").column("status") == ["Alive"]


SECTIONS = {
    "a.csv": "Name,Age\nDeceased,\nAda,30\nTHE DEAD MARSH,\nBo,40\nCy,50\nDi,60\n",
    "b.md": "# The dead\n|Name|Age|\n|-|-|\n|Ada|30|\n# Docks\n|Name|Age|\n|-|-|\n|Bo|40|\n",
    "c.md": "## Dead\n- Ada\n## Living\n- Bo\n",
    "d.json": json.dumps({"dead": [{"name": "Ada"}], "living": [{"name": "Bo"}, {"name": "Cy"}]}),
}


@pytest.mark.parametrize("file", SECTIONS)
def test_those_under_a_heading_of_the_dead_are_dead(read, file):
    result = read(SECTIONS[file], file=file)
    assert result.pick("name", "status")[:2] == [("Ada", "Dead"), ("Bo", "Alive")]
    assert "Dead, since they stand under" in result.notes


def test_a_sheet_or_a_folder_may_be_that_heading(read, tmp_path):
    book = openpyxl.Workbook()
    for title, name in [("Deceased", "Ada"), ("Town", "Bo")]:
        sheet = book.create_sheet(title)
        sheet.append(["Name", "Age"])
        sheet.append([name, 30])
        (folder := tmp_path / "vault" / title).mkdir(parents=True)
        (folder / f"{name}.md").write_text("Age: 30")
    book.save("fen.xlsx")
    for file in ("fen.xlsx", "vault"):
        assert read(None, file=file).pick("name", "status") == [("Ada", "Dead"), ("Bo", "Alive")]


@pytest.mark.parametrize(
    ("table", "question"),
    [
        ("Name,Status\nAda,0", '"0" could mean dead or alive'),
        ("Name,Status\nAda,D", '"D" could mean dead or alive'),
        ("Name\nAda\n~~Bo~~\nCy", '"~~Bo~~" could mean dead or alive'),
        ("Name,Notes\nAda,Not rich. Killed by orcs", '"Notes" tell who has died, as in "Not rich'),
    ],
)
def test_what_may_be_a_death_is_asked_about(read, table, question):
    with pytest.raises(QuestionsError, match=question):
        read(table)


def test_another_persons_death_in_a_note_stops_nothing(read):
    result = read("Name,Notes,Friend\nAda,her husband is dead,Mort\nBo,killed the duke,Kia\n")
    assert (result.column("status"), result.imported.questions) == (["Alive", "Alive"], [])
