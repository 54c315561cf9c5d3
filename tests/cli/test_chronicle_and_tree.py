import re
from dataclasses import replace

import pytest
from pypdf import PdfReader

import sheetgen
from sheetgen import verbs, workbook
from tests.campaigns import editing, run, village
from tests.story.harrows import harrows, person

pytestmark = pytest.mark.usefixtures("few_spare_rows")

CALENDAR = "months: {Frost: 30, Thaw: 30, Harvest: 31}\neras: [{name: AR}]\n"


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    """Two that differ only in secrets."""
    secrets = (
        [
            person("Count", "Male", 1200, seems="Human, 30 in 1372", spouse="Old Meg (m. 1230)"),
            person("Old Meg", "Female", 1205, 1260),
            person("Old Wil", "Male", 1232, 1290, father="Count"),
            person("Fay", "Female", 1345, race="Elf", seems="Human, 26 in 1372", mother="Ilse"),
            person("Ilse", "Female", 1200, race="Elf"),
            person("Spy", "Male", 1356, hidden=True, father="Piers Harrow", spouse="Nan Harrow"),
            person("Heir", "Male", 1375, mother="Alys Harrow"),
        ],
        [
            person("Count", "Male", 1100, seems="Human, 30 in 1372"),
            person("Old Meg", "Female", 1205, 1260),
            person("Old Wil", "Male", 1232, 1290),
            person("Fay", "Female", 1345, race="Elf", seems="Human, 26 in 1372"),
            person("Ilse", "Female", 1200, race="Elf"),
            person("Spy", "Female", 1300, 1370, hidden=True, spouse="Tom Reed (m. 1350)"),
        ],
    )
    paths = [tmp_path_factory.mktemp("harrows") / "book.xlsx" for _ in secrets]
    for path, others in zip(paths, secrets, strict=True):
        campaign = harrows(*others, person("<b>*Odd*", "Male", 1371, mother="Alys Harrow", id=20))
        workbook.save(replace(campaign, compared_with=1000), path)
    return paths


@pytest.mark.parametrize(
    "command",
    [
        *(
            "chronicle c.md",
            "chronicle c.html",
            "tree t.md",
            "tree t.html",
            "census n.md",
            "cards cards.html",
        ),
        *(f"export --players x.{ending}" for ending in ("ged", "csv", "json")),
    ],
)
def test_no_secret_changes_a_byte(books, command):
    *words, name = command.split()
    for book in books:
        run(*words, book, "-o", book.with_name(name))
    one, other = (book.with_name(name).read_text("utf-8") for book in books)
    assert one == other
    assert "Alys" in one
    assert not re.search("Spy|Heir|poison|1380", one)
    assert name.startswith("x.") or "<b>*Odd" not in one


def test_a_tree_as_markdown(books, tmp_path):
    sheetgen.tree(books[0], tmp_path / "t.md", "Wat", gm=True)
    text = (tmp_path / "t.md").read_text("utf-8")
    assert "GM only" in text
    assert (
        "- Edric Harrow (1290–1361, Earl of Fen)\n"
        "- = **Maud Harrow** (b. 1295, m. 1316)\n"
        "  - Piers Harrow (1321–1358)\n"
        "    - **Spy** (b. 1356, hidden)\n"
    ) in text
    assert not re.search(r"Heir|Count\b", text)


@pytest.mark.parametrize(("command", "theme"), [("tree", "scifi"), ("chronicle", "modern")])
def test_print(books, tmp_path, command, theme):
    said = run(command, books[0], "--theme", theme, "-o", tmp_path / "x.pdf").output
    assert len(said.splitlines()) == 1
    (page,) = PdfReader(tmp_path / "x.pdf").pages
    assert "Isolde Harrow" in page.extract_text()


def test_a_typed_year_tells_what_advance_does(tmp_path):
    typed, advanced = tmp_path / "typed.xlsx", tmp_path / "advanced.xlsx"
    workbook.save(campaign := village("fullplate", 30), typed)
    assert '--since "980"' in run("chronicle", typed, "-o", tmp_path / "c.md", expect=1).output
    assert "has any family" in run("tree", typed, "-o", tmp_path / "t.md", expect=1).output
    workbook.save(verbs.advance(campaign, 40), advanced)
    with editing(typed) as edit:
        edit.named("campaign_year").value = 1040
    one, other = (sheetgen.chronicle(b, b.with_suffix(".md")).path for b in (typed, advanced))
    assert one.read_text("utf-8") == other.read_text("utf-8")
    assert " died " in one.read_text("utf-8")


def test_the_census_is_headed_by_the_name_that_update_gives(books, tmp_path):
    assert "update --name" in run("census", books[0], "-o", tmp_path / "a.md").output
    run("update", books[0], "--name", "The Fen", "-o", tmp_path / "named.xlsx")
    said = run("census", tmp_path / "named.xlsx", "sex=Female", "-o", tmp_path / "b.md").output
    text = (tmp_path / "b.md").read_text("utf-8")
    assert text.startswith("# The Fen\n") and "Alys" in text and "Wat" not in text
    assert len(said.splitlines()) == 1


def test_someone_hidden_gets_no_tree_for_players(books, tmp_path):
    assert "--gm" in run("tree", books[0], "Spy", "-o", tmp_path / "t.md", expect=1).output


def test_dates_are_in_the_gms_calendar(tmp_path):
    (tmp_path / "fen.yaml").write_text(CALENDAR)
    (tmp_path / "a.csv").write_text(
        "Name,Born,Died,Father\nOdo Varn,1310,17 Thaw 1371,\nTam Varn,1340,,Odo Varn\n"
    )
    book, calendar = tmp_path / "a.xlsx", ("--calendar", tmp_path / "fen.yaml")
    run("roster", "d20", tmp_path / "a.csv", *calendar, "--year", 1372, "--seed", 1, "-o", book)
    for words, name, wanted in (
        (["chronicle", "--since", "1370 AR"], "a.md", "**Odo Varn** died on 17 Thaw 1371 AR"),
        (["chronicle", "--since", "1360", "--all"], "b.md", "**1371 AR.** Odo Varn died at"),
        (["tree"], "c.md", "Odo Varn (1310–1371 AR)"),
        (["export"], "d.ged", "DATE INT 1371 (17 Thaw 1371 AR)"),
    ):
        run(*words, book, "-o", tmp_path / name)
        assert wanted in (tmp_path / name).read_text("utf-8")
