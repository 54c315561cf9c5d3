"""What the Roster puts on paper, printed by LibreOffice after a GM's edits."""

import re

import pytest
from pypdf import PdfReader

from sheetgen.workbook import save
from tests.campaigns import HEADER_ROW, Editor, editing, new_campaign, run, stored_roster
from tests.ruleset.drafts import ROOT
from tests.workbook.office import edit_in_libreoffice

ONLY_ROSTER = """For Each other In book.Sheets
    If other.Name <> "Roster" Then other.IsVisible = False : other.setPrintAreas(Array())
Next
"""


def typed(count, after=0):
    return f"""name = Column("Name") : aged = Column("Aged")
    For p = 1 To {count}
        roster.getCellByPosition(name, {4 + after} + p).String = "Typed" & p
        roster.getCellByPosition(aged, {4 + after} + p).Value = 20
    Next
    """


def printed(path):
    as_pdf = 'Array(Setting("FilterName", "calc_pdf_Export"))'
    return f'{ONLY_ROSTER}book.storeToURL("{path.as_uri()}", {as_pdf})\n'


def pages(path):
    texts = [page.extract_text() for page in PdfReader(path).pages]
    for text in texts:
        assert "Change" in text and "GM's copy" in text and "#" not in text
    return texts


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper")
    save(new_campaign("srd5"), folder / "empty.xlsx")
    run("update", ROOT / "tests/fixtures/format-1/fullplate.xlsx", "-o", folder / "old-1.xlsx")
    run("update", ROOT / "tests/fixtures/format-2/hamlet.xlsx", "-o", folder / "old-2.xlsx")
    old_1, old_2, again = (
        (folder / name).as_uri() for name in ("old-1.xlsx", "old-2.xlsx", "again.xlsx")
    )
    steps = [
        printed(folder / "0.pdf"),
        typed(5) + printed(folder / "5.pdf"),
        "Whole(1, 200).IsTextWrapped = True\n" + printed(folder / "wrapped.pdf"),
        f'Save("{again}") : OpenBook("{old_1}")\n' + printed(folder / "old-1.pdf"),
        f'book.close(True) : OpenBook("{old_2}")\n' + printed(folder / "old-2.pdf"),
        f'book.close(True) : OpenBook("{again}")\n' + printed(folder / "reopened.pdf"),
        typed(70) + printed(folder / "70.pdf"),
        "roster.Columns.OptimalWidth = True\n" + typed(140) + printed(folder / "fitted.pdf"),
        'roster.getCellRangeByPosition(Column("Change") + 1, 0, 200, 0).Columns.IsVisible = False\n'
        + printed(folder / "hidden.pdf"),
        'Named("campaign_year", 1).Value = 1001\n' + typed(200) + printed(folder / "200.pdf"),
    ]
    edit_in_libreoffice(folder / "empty.xlsx", folder / "full.xlsx", "".join(steps))
    return folder


@pytest.mark.parametrize(
    ("name", "count"),
    [
        *(("0", 0), ("5", 5), ("wrapped", 5), ("reopened", 5)),
        *(("70", 70), ("fitted", 140), ("hidden", 140), ("200", 200)),
    ],
)
def test_all_who_were_typed_in_print(folder, name, count):
    numbers = re.findall(r"Typed(\d+)\D.* 2[01] .*Alive", "".join(pages(folder / f"{name}.pdf")))
    assert list(map(int, numbers)) == list(range(1, count + 1))


def test_every_page_gives_the_year_that_was_typed(folder):
    texts = pages(folder / "200.pdf")
    assert len(texts) > 2
    assert all(re.search(r"Campaign year\s+1001", text) for text in texts)


@pytest.mark.parametrize("name", ["old-1", "old-2"])
def test_a_workbook_of_an_old_format_prints_each_row_once(folder, name):
    text = "".join(pages(folder / f"{name}.pdf"))
    book = Editor(folder / f"{name}.xlsx")
    rows = enumerate(stored_roster(folder / f"{name}.xlsx"), book.header_row + 1)
    in_sight = [row for number, row in rows if not book.roster.row_dimensions[number].hidden]
    assert text.count("Alive") == sum(row["Status"] == "Alive" for row in in_sight) > 5
    assert not any(str(cell.value).startswith("print:") for cell in book.roster[1])


def test_a_village_prints_those_who_have_come_by_the_typed_year(here):
    village = ("-n", 40, "--kind", "households", "--seed", 1, "--year", 1000)
    run("npcs", "srd5", *village, "-o", "v.xlsx")
    later = 'Named("campaign_year", 1).Value = 1030\n'
    steps = printed(here / "now.pdf") + later + printed(here / "later.pdf")
    edit_in_libreoffice(here / "v.xlsx", here / "later.xlsx", steps)
    for book, paper in (("v.xlsx", "now.pdf"), ("later.xlsx", "later.pdf")):
        text = "".join(pages(here / paper))
        statuses = [row["Status"] for row in stored_roster(here / book)]
        assert text.count("Alive") == statuses.count("Alive")
        assert text.count("Dead") == statuses.count("Dead")


def test_people_typed_after_a_save_print_too(folder, here):
    run("advance", folder / "full.xlsx", "--years", 0, "-o", "saved.xlsx")
    steps = printed(here / "saved.pdf") + typed(50, after=201) + printed(here / "more.pdf")
    edit_in_libreoffice(here / "saved.xlsx", here / "more.xlsx", steps)
    for name, count in (("saved.pdf", 200), ("more.pdf", 250)):
        assert "".join(pages(here / name)).count("Typed") == count


def test_the_gms_title_columns_are_kept_beside_our_rows(here):
    run("npcs", "srd5", "-n", 2, "--seed", 1, "-o", "few.xlsx")
    with editing(here / "few.xlsx") as edit:
        edit.roster.print_title_cols, edit.roster.print_title_rows = "A:A", "5:5"
    run("advance", "few.xlsx", "--years", 1, "-o", "later.xlsx")
    roster = Editor(here / "later.xlsx").roster
    assert (roster.print_title_cols, roster.print_title_rows) == ("$A:$A", f"$1:${HEADER_ROW}")
