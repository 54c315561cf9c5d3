"""What Excel 365 and Google Sheets add to a file, built here as their documentation has it."""

import re
import resource
import shutil
import subprocess
import sys
from datetime import date
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.drawing.image import Image
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.formula import ArrayFormula
from PIL import Image as Pillow

from sheetgen.workbook import save
from sheetgen.workbook.package import markup
from sheetgen.workbook.package.archive import Package
from sheetgen.workbook.saved_file import SavedFile
from tests.campaigns import Editor, campaign_of, editing, exported, run
from tests.workbook.office import resave_in_libreoffice

pytestmark = pytest.mark.usefixtures("few_spare_rows")

MICROSOFT = "http://schemas.microsoft.com/office"
THREAD = f"""<ThreadedComments xmlns="{MICROSOFT}/spreadsheetml/2018/threadedcomments">
<threadedComment ref="A11" id="{{1}}"><text>Is he lying?</text></threadedComment>
<threadedComment ref="A11" id="{{2}}" parentId="{{1}}"><text>Yes</text></threadedComment>
</ThreadedComments>"""
EXTENSIONS = f"""<extLst xmlns:x14="{MICROSOFT}/spreadsheetml/2009/9/main"
xmlns:xm="{MICROSOFT}/excel/2006/main"><ext uri="{{78C0D931-6437-407d-A8EE-F0AAD7539E65}}">
<x14:conditionalFormattings><x14:conditionalFormatting><x14:cfRule type="dataBar" id="{{3}}">
<x14:dataBar><x14:cfvo type="autoMin"/><x14:cfvo type="autoMax"/></x14:dataBar></x14:cfRule>
<xm:sqref>D11</xm:sqref></x14:conditionalFormatting></x14:conditionalFormattings></ext>
<ext uri="{{CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF}}"><x14:dataValidations count="1">
<x14:dataValidation type="list"><x14:formula1><xm:f>Plots!$C$1:$C$3</xm:f></x14:formula1>
<xm:sqref>ZZ11</xm:sqref></x14:dataValidation></x14:dataValidations></ext></extLst>"""
SHAPE = """<oneCellAnchor><from><col>2</col><colOff>0</colOff><row>10</row><rowOff>0</rowOff></from>
<ext cx="9000" cy="9000"/><sp><nvSpPr><cNvPr id="9" name="Arrow"/><cNvSpPr/></nvSpPr><spPr/></sp>
<clientData/></oneCellAnchor>"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    people = [{"name": "Ada", "born": 980}, {"name": "Bo", "born": 950}]
    save(campaign_of("srd5", *people), folder / "book.xlsx")
    return folder / "book.xlsx"


@pytest.fixture
def book(original, here):
    return Path(shutil.copy(original, here))


def with_parts(path, change):
    package = Package(path)
    change(package, package.sheets)
    package.save(path.with_name("parts.xlsx"))
    return path.with_name("parts.xlsx")


def add_excels_own(package, sheets):
    roster = sheets["Roster"]
    package.put("xl/threadedComments/threadedComment1.xml", [THREAD])
    package.link(roster, "threadedComment", "xl/threadedComments/threadedComment1.xml")
    package.put("xl/persons/person.xml", ["<personList/>"])
    package.put(roster, [package.text(roster).replace("</worksheet>", f"{EXTENSIONS}</worksheet>")])
    package.tree(package.linked(roster, "drawing")).append(markup.parse(SHAPE))
    package.put("xl/metadata.xml", ["<metadata/>"])
    package.put(sheets["Plots"], [package.text(sheets["Plots"]).replace('r="A1"', 'r="A1" cm="1"')])


@pytest.mark.filterwarnings("ignore:.* extension is not supported")
def test_all_of_it_is_carried_and_follows_its_row(book, here):
    Pillow.new("RGB", (4, 4)).save("portrait.png")
    with editing(book) as edit:
        edit.cell("Name", 6).value = CellRichText("Old ", TextBlock(InlineFont(b=True), "Tom"))
        edit.cell("Name", 6).comment = Comment("Is he lying?", "GM", height=333, width=444)
        edit.roster.add_image(Image("portrait.png"), "B11")
        edit.workbook["Character"].add_image(Image("portrait.png"), "R2")
        edit.roster.add_data_validation(DataValidation("list", '"Elf,Imp"', sqref="B11"))
        chart = BarChart()
        chart.add_data(Reference(edit.roster, 4, 11))
        edit.workbook["Summary"].add_chart(chart, "N2")
        plots = edit.workbook.create_sheet("Plots")
        plots["A1"] = ArrayFormula("A1:A3", "=_xlfn._xlws.SORT(Roster!A6:A11)")
    edited = with_parts(book, add_excels_own)
    run("advance", edited, "--years", 1, "-o", "1.xlsx")
    run("advance", "1.xlsx", "--years", 40, "-o", "2.xlsx")

    saved = Package(here / "2.xlsx")
    roster, plots = (saved.text(saved.sheets[title]) for title in ("Roster", "Plots"))
    assert saved.text("xl/threadedComments/threadedComment1.xml").count('ref="A8"') == 2
    assert "<xm:sqref>D8</xm:sqref>" in roster and "<xm:sqref>ZZ8</xm:sqref>" in roster
    assert '<c r="A1" s="0" cm="1"><f t="array" ref="A1:A3">' in plots and "A6:A12" in plots
    assert re.search(r'<c r="A8"[^>]*><is><r><t[^>]*>Old </t></r><r><rPr><b', roster)
    assert "width:444px;height:333px" in saved.text(
        saved.linked(saved.sheets["Roster"], "vmlDrawing")
    )
    drawing = saved.tree(saved.linked(saved.sheets["Roster"], "drawing"))
    assert [row.text for row in markup.every(drawing, "row")] == ["7", "7"]
    with ZipFile(edited) as old, ZipFile("2.xlsx") as new:
        for name in ("xl/media/image1.png", "xl/persons/person.xml", "xl/metadata.xml"):
            assert new.read(name) == old.read(name)
    for path in (here / "2.xlsx", *resave_in_libreoffice([here / "2.xlsx"], here / "office")):
        edit = Editor(path)
        assert edit.cell("Name", 3).comment.text == "Is he lying?"
        assert len(edit.roster._images) == len(edit.workbook["Character"]._images) == 1
        ours, theirs = edit.workbook["Summary"]._charts
        assert theirs.series[0].val.numRef.f.endswith("$D$8") and len(ours.series) == 2
        (rule,) = [r for r in edit.roster.data_validations.dataValidation if "B8" in r.sqref]
        assert rule.formula1 == '"Elf,Imp"'


def test_formulas_in_entries_are_kept_and_the_gms_own_keep_a_result(book, here):
    with editing(book) as edit:
        edit.cell("Born", 1).value = "=1000-45"
        edit.named("rule_races_lifespan").value = "=2*40"
        edit.roster["ZY5"], edit.roster["ZZ5"] = "Twice", "Met"
        edit.roster["ZW5"], edit.roster["ZX5"] = "Next year", "Said"
        edit.roster["ZW6"] = "=campaign_year+1"
        edit.roster["ZX6"] = f'={edit.cell("Age", 1).coordinate}&" years"'
        edit.roster["ZY6"] = f"={edit.cell('Age', 1).coordinate}*2"
        edit.roster["ZZ6"], edit.roster["ZZ7"] = "=DATE(2020,1,2)", date(2021, 3, 4)
        edit.roster["ZZ6"].number_format = "yyyy-mm-dd"
    run("advance", book, "--years", 1, "-o", "later.xlsx")
    edit, people = Editor("later.xlsx"), exported(here / "later.xlsx")
    assert (edit.cell("Born", 1).value, people["Ada"]["age"]) == ("=1000-45", 46)
    assert edit.named("rule_races_lifespan").value == "=2*40"
    assert [people[name]["Met"] for name in ("Ada", "Bo")] == ["2020-01-02", "2021-03-04"]
    assert (people["Ada"]["Twice"], people["Ada"]["Said"]) == (92, "46 years")
    stored = openpyxl.load_workbook("later.xlsx", data_only=True)["Roster"]
    # LibreOffice 7.4 could go on showing a stored number that rests on a formula.
    assert [stored[f"{column}6"].value for column in ("ZW", "ZX", "ZY")] == [1002, "46 years", None]


def test_our_formulas_marked_as_arrays_are_untouched(book):
    def mark(package, sheets):
        for part in sheets.values():
            marked = re.sub(
                r'(<c r="(\w+)"[^>]*><f)>', r'\1 t="array" ref="\2">', package.text(part)
            )
            package.put(part, [marked])

    with editing(book):
        pass
    run("advance", with_parts(book, mark), "--years", 1, "-o", "later.xlsx")
    assert 't="array"' not in Package(book.with_name("later.xlsx")).text(
        SavedFile(book).parts["Roster"]
    )


def test_dead_over_status_is_a_death_and_anything_else_stops_every_command(book):
    with editing(book) as edit:
        edit.cell("Status", 1).value, edit.cell("Age", 2).value = "dead", 50
    ada = exported(book)["Ada"]
    assert (ada["status"], ada["died"]) == ("Dead", 1000)
    with editing(book) as edit:
        edit.cell("Age", 2).value = 25
    for command in (["export", book, "-o", "a.csv"], ["cards", book, "-o", "a.html"]):
        assert "Roster!M7: a formula of ours was typed over" in run(*command, expect=1).stderr
    assert exported(book, "--allow-loss")["Bo"]["age"] == 50


def test_stray_cells_far_away_are_kept_in_little_memory(book):
    far = [
        ("Roster", "XFD7"),
        ("Roster", "XFD900000"),
        ("Rules", "XFD500000"),
        ("Start", "A500000"),
    ]
    with editing(book) as edit:
        for title, address in far:
            edit.workbook[title][address] = "stray"
    subprocess.run(
        [sys.executable, "-m", "sheetgen", "advance", book, "--years", "1", "-o", "later.xlsx"],
        check=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30)),
    )
    saved = openpyxl.load_workbook("later.xlsx")
    assert [saved[title][address].value for title, address in far] == ["stray"] * len(far)


def test_saving_needs_neither_lxml_nor_pillow_nor_ironcalc(book):
    Pillow.new("RGB", (4, 4)).save("portrait.png")
    with editing(book) as edit:
        edit.roster.add_image(Image("portrait.png"), "B6")
        edit.workbook["Start"]["F2"] = "=1+1"
    code = (
        "import sys; sys.modules.update(lxml=None, PIL=None, ironcalc=None); import sheetgen; "
        "sheetgen.advance('book.xlsx', 1, 'later.xlsx')"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
    assert len(Editor("later.xlsx").roster._images) == 1
    run("verify", "later.xlsx")
