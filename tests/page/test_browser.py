"""The built page in Chromium. One tab serves every test, since Python takes a while to start."""

import io
import re
from xml.etree.ElementTree import canonicalize
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect, sync_playwright

import sheetgen
from tests.campaigns import run
from tests.page.browser import ROOT, WIDE, Tab, launch
from tests.test_together import CALENDAR

MERGED = re.compile("<mergeCell [^>]*>")
MARKUP = "<img src=x onerror=alert(1)>"
TABLE = f"""Name,Race,Age,Hidden,Notes,Seems
Orla Reed,Human,58,,poisons the well,"Human, 40"
{MARKUP},Half-Giant,30,,,
The Stranger,Elf,200,yes,,
"""


@pytest.fixture(scope="module")
def short_tables():
    """The page's workbooks have their true size, and so must those that they are compared with."""


@pytest.fixture(scope="module")
def shared_tab(built):
    with sync_playwright() as playwright:
        yield Tab(
            launch(playwright).new_context(offline=True, viewport=WIDE, locale="en-GB"), built
        )


@pytest.fixture
def tab(shared_tab):
    """At the start screen. It must make no request, and break no rule of its content policy."""
    shared_tab.page.evaluate("location.hash = '#/start'")
    yield shared_tab
    mishaps, shared_tab.mishaps = shared_tab.mishaps, []
    assert mishaps == []


@pytest.fixture
def fen(tab, here):
    """A workbook from the command line, opened in the page."""
    (here / "people.csv").write_text(TABLE.replace("Half-Giant", "Half-Orc"))
    sheetgen.import_roster("d20", "people.csv", "fen.xlsx", seed=1, year=1372)
    tab.choose_file("Open a workbook", "fen.xlsx")
    tab.sees("The people in 1372")
    return tab


def parts_of(workbook):
    """openpyxl spells XML differently with lxml, and lists merged cells in the order of a set."""
    with ZipFile(io.BytesIO(workbook)) as archive:
        parts = {name: canonicalize(archive.read(name).decode()) for name in archive.namelist()}
    return {name: (MERGED.sub("", xml), set(MERGED.findall(xml))) for name, xml in parts.items()}


def test_the_page_is_under_25_megabytes(built):
    assert built.stat().st_size < 25_000_000


def test_an_evening_gives_what_the_command_line_does(tab, here):
    run("npcs", "d20", "--kind=households", "-n20", "--year=1372", "--seed=5", "-o", "a.xlsx")
    run("advance", "a.xlsx", "--years", "20", "-o", "b.xlsx")
    run("export", "b.xlsx", "-o", "b.json")
    run("export", "b.xlsx", "-o", "b.ged")
    run("cards", "b.xlsx", "-o", "b.html")

    tab.page.get_by_text("Make up a village").hover()
    assert tab.barriers() == []
    tab.page.get_by_text("Make up a village").click()
    tab.page.get_by_role("radio", name="d20 (3.5)").check()
    for label, text in {"How many": "20", "Campaign year": "1372", "Seed": "5"}.items():
        tab.fill(label, text)
    assert tab.barriers() == []
    tab.press("Make the village")
    tab.sees("20 living")
    tab.page.get_by_role("rowheader").first.hover()
    assert tab.barriers() == []
    tab.press("Time")
    tab.press("Pass time")
    tab.sees("· 1392")
    assert tab.barriers() == []

    tab.sees("Changes not yet downloaded")
    assert parts_of(tab.downloaded("Download workbook")) == parts_of((here / "b.xlsx").read_bytes())
    tab.sees("All changes downloaded")
    tab.press("Hand out")
    for_gm = tab.page.get_by_role("region", name="Files for you")
    assert tab.downloaded("JSON", for_gm) == (here / "b.json").read_bytes()
    assert tab.downloaded("GEDCOM", for_gm) == (here / "b.ged").read_bytes()
    tab.page.get_by_label("Whose").select_option(index=1)  # everyone
    assert tab.downloaded("Download") == (here / "b.html").read_bytes()
    assert tab.barriers() == []


def test_a_table_is_asked_about_and_its_text_stays_text(tab, here):
    (here / "people.csv").write_text(TABLE)
    tab.choose_file("Bring your own people", "people.csv")
    tab.page.get_by_label("Game").select_option("d20")
    tab.page.get_by_label('"Half-Giant" is not a choice').select_option("Half-Orc")
    expect(tab.page.get_by_role("cell", name="Half-Orc")).to_be_visible()
    assert tab.barriers() == []
    tab.press("Add 3 people")
    tab.press(MARKUP)
    tab.sees("Half-Orc · Middle Age · aged 30")
    assert tab.page.get_by_role("heading", level=1).inner_text() == MARKUP
    assert tab.barriers() == []


def test_players_cards_of_the_living_are_of_those_whom_players_think_alive(tab, here):
    (here / "people.csv").write_text(
        'Name,Race,Age,Seems\nLady Ash,Elf,120,"Human, 30"\nOld Fern,Elf,110,\n'
    )
    sheetgen.import_roster("d20", "people.csv", "then.xlsx", seed=1, year=1300)
    sheetgen.advance("then.xlsx", 100, "now.xlsx")
    tab.choose_file("Open a workbook", "now.xlsx")
    tab.page.get_by_label("Show secrets").check()
    tab.press("Hand out")
    whose = tab.page.get_by_label("Whose")
    expect(whose).to_contain_text("The living (1)")
    cards = tab.page.frame_locator("iframe").locator("body")
    expect(cards).to_contain_text("Old Fern")
    expect(cards).not_to_contain_text("Lady Ash")
    tab.page.get_by_label("With secrets, for you alone").check()
    expect(whose).to_contain_text("The living (2)")
    tab.page.get_by_label("Show secrets").uncheck()


def test_secrets_are_not_on_the_page_until_asked_for(fen):
    def has_secrets():
        fen.settle()
        text = fen.page.locator("#app").inner_html()
        return ["The Stranger" in text, "poisons the well" in text]

    assert has_secrets() == [False, False]
    fen.page.get_by_label("Show secrets").check()
    assert has_secrets() == [True, True]
    fen.fill("Search people", "stranger")
    fen.page.get_by_label("Players’ view").check()
    assert has_secrets() == [False, False]
    expect(fen.page.get_by_label("Search people")).to_have_value("")
    expect(fen.page.get_by_role("button", name="Download workbook")).to_have_count(0)
    fen.page.get_by_label("Players’ view").uncheck()
    assert has_secrets() == [False, False]

    fen.press("Orla Reed")
    fen.press("Apply an event")
    fen.page.get_by_role("radio", name="Magical aging").check()
    fen.fill("Years", "3")
    fen.press("Apply")
    notice = fen.page.locator(".notice")
    expect(notice).to_have_text("Orla Reed: Magical agingShow secrets to read 1 note×")
    assert fen.barriers() == []
    fen.press("Show secrets to read 1 note")
    expect(notice).to_contain_text("by +3 years")
    fen.page.get_by_label("Show secrets").uncheck()
    assert notice.count() == 0
    fen.press("Undo")
    fen.sees("Undone: A change to one person")

    fen.press("Edit, with secrets")
    expect(fen.page.get_by_label("Age now")).to_have_value("58")
    fen.press("Cancel")
    expect(fen.page.get_by_label("Show secrets")).to_be_checked()
    fen.page.get_by_label("Show secrets").uncheck()

    fen.press("Time")
    fen.fill("How many", "soon")
    fen.press("Pass time")
    fen.sees("Show secrets to read why")
    fen.page.keyboard.press("Enter")
    expect(fen.page.get_by_role("dialog")).to_have_count(0)


def test_a_person_is_added_by_keyboard_and_a_bad_entry_is_explained(fen):
    keys = fen.page.keyboard
    fen.page.get_by_role("button", name="Add a person").press("Enter")
    expect(fen.page.get_by_label("Name", exact=True)).to_be_focused()
    assert fen.barriers() == []
    keys.type("Wat")
    keys.press("Tab")
    keys.type("ninety\n")
    fen.sees('Age now: "ninety" is not a number')
    keys.press("Escape")
    expect(fen.page.get_by_label("Age now")).to_be_focused()
    keys.press("ControlOrMeta+a")
    keys.type("36\n")
    fen.sees("Human · Middle Age · aged 36")


def test_house_rules_are_applied_once_the_fault_shown_at_its_line_is_mended(fen):
    fen.page.get_by_label("Show secrets").check()
    fen.press("House rules")
    fen.sees("No faults")
    fen.fill("House rules", "extends: d20\ntables:\n  races:\n    Elf: {adulthod: 25}\n")
    fen.sees("Line 4")
    expect(fen.page.locator(".cm-lintRange-error").first).to_be_visible()
    fen.fill("House rules", "extends: d20\ntables:\n  races:\n    Human: {old: 60}\n")
    fen.press("Apply to this campaign")
    fen.sees("Category Old → Middle Age")
    assert fen.barriers() == []
    fen.page.get_by_label("Show secrets").uncheck()


def test_cancelled_work_changes_nothing_and_steps_outlast_a_reload(fen):
    fen.press("Time")
    fen.press("+10 years")
    fen.sees("· 1382")
    fen.press("People")
    fen.press("Make up more")
    fen.fill("How many", "90000")
    fen.press("Make them")
    fen.press("Cancel", fen.page.get_by_role("dialog", name="Making up"))
    fen.sees("Nothing was changed")

    fen.page.reload()
    fen.sees("The people in 1382")
    fen.sees("2 people")
    fen.sees("Changes not yet downloaded")
    fen.press("Undo")
    fen.sees("The people in 1372")
    fen.sees("All changes downloaded")


def test_an_old_campaign_takes_a_calendar_file_and_households(tab, here):
    old = ROOT / "tests" / "fixtures" / "format-1" / "d20.xlsx"
    (here / "vale.yaml").write_text(CALENDAR)
    tab.choose_file("Open a workbook", old)
    tab.sees("The people in 1392")
    tab.press("Time")
    tab.press("Add a calendar")
    tab.choose_file("From a file…", "vale.yaml")
    tab.press("Use it")
    tab.sees("· 1 Frost 1392 OK")
    tab.press("Let people marry and have children")
    tab.sees("People now marry and have children")
    tab.press("Pass time")
    tab.sees("· 1 Frost 12 AR")
    tab.sees("a newcomer")


def test_a_campaign_starts_with_nobody_and_is_named_peopled_and_tidied(tab):
    tab.page.get_by_text("Start with nobody").click()
    tab.fill("Name of the campaign", "Fenwick")
    tab.press("Start the campaign")
    tab.sees("Nobody is here yet")
    assert tab.barriers() == []
    tab.press("Rename campaign")
    tab.fill("New name", "Eelmarsh")
    tab.press("Rename")
    banner = tab.page.locator(".campaign b")
    expect(banner).to_have_text("Eelmarsh")
    tab.press("Undo")
    expect(banner).to_have_text("Fenwick")

    tab.press("Add a person")
    tab.fill("Name", "Wat")
    tab.fill("Age now", "30")
    tab.press("Add")
    tab.press("Give a title")
    tab.fill("Title", "Reeve")
    tab.press("Give it")
    tab.press("Rename Reeve")
    tab.fill("New name", "Mayor")
    tab.press("Rename")
    tab.sees("Mayor · ")
    assert tab.barriers() == []
    tab.press("Hand out")
    tab.page.get_by_role("radio", name="Roster").check()
    expect(tab.page.frame_locator("iframe").locator("body")).to_contain_text("Fenwick")
    tab.page.go_back()
    tab.press("End Mayor")
    expect(tab.page.get_by_role("heading", name="Titles")).to_have_count(0)
    tab.settle()
    tab.press("Remove")
    tab.press("Remove", tab.page.get_by_role("dialog"))
    tab.sees("Nobody is here yet")
