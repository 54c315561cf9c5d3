"""Commands on campaigns under a calendar, through their files."""

import csv
import json
from operator import itemgetter
from pathlib import Path

import pytest
from openpyxl import load_workbook
from openpyxl.comments import Comment
from openpyxl.worksheet.table import Table

import sheetgen
from sheetgen import SheetgenError, verbs
from sheetgen.api.campaigns.saver import Saver
from sheetgen.calendar import load_calendar
from sheetgen.workbook import load, save
from sheetgen.workbook.write import write_workbook
from tests.calendar.invented import VALE
from tests.campaigns import editing, exported, rows_of, run, stored_roster, typed_rows

pytestmark = pytest.mark.usefixtures("few_spare_rows")
ERAS = [{"name": "BK", "counts_down": True}, {"name": "SA", "years": 450}, {"name": "TA"}]
NUMBERS = ("age", "category", "status", "fate", "dies_at")


@pytest.fixture
def vale(here):
    Path("vale.yaml").write_text(
        json.dumps(VALE | {"eras": ERAS, "year_zero": False, "today": "15 Thaw 500 TA"})
    )
    return "vale.yaml"


def imported(table, *options, out="people.json"):
    Path("table.csv").write_text(table, "utf-8")
    result = run("roster", "srd5", "table.csv", "--seed", 1, *options, "--force", "-o", out)
    if not out.endswith(".json"):
        return result.output
    return {row["name"]: row for row in json.loads(Path(out).read_text("utf-8"))}, result.output


def picked(rows, *keys):
    return {name: tuple(row.get(key) for key in keys) for name, row in rows.items()}


def test_ages_turn_on_the_day(here):
    table = "Name,Born,Died\nAnn,1340-01-02,\nBran,1340-12-30,\nCato,1340-11-20,1371-02-03\n"
    rows, _ = imported(table, "--calendar", "gregorian", "--year", "1372-06-01")
    assert picked(rows, "age", "birthday", "died_on") == {
        "Ann": (32, "2 January", None),
        "Bran": (31, "30 December", None),
        "Cato": (30, "20 November", "3 February 1371"),
    }


@pytest.mark.parametrize(("born", "died"), [("17/1/1320", "4 July 1361"), ("1320", "1361")])
def test_a_date_of_death_is_read_as_the_births_are_or_else_by_its_year(here, born, died):
    table = f"Name,Born,Died\nAnn,{born},4/7/1361\n"
    rows, said = imported(table, "--calendar", "gregorian", "--year", 1372)
    assert (rows["Ann"]["died_on"], "more than one order" in said) == (died, died == "1361")


def test_a_tables_dates_are_read_in_their_eras(vale):
    table = (
        "Name,Born,Spared\nOld,410 SA,Yes\nNew,470 TA,\nBare,470,\nEve,450 SA,Yes\n"
        "Down,2 BK,Yes\nVague,c. 16 Thaw 470,\nWordy,born in Mirewick 410 SA,Yes\n"
        "Leap,Oath Day 471 TA,\n"
    )
    rows, said = imported(table, "--calendar", vale)
    assert picked(rows, "age", "born_on") == {
        "Old": (540, "410 SA"),
        "New": (30, "470 TA"),
        "Bare": (30, "470 TA"),
        "Eve": (500, "450 SA"),
        "Down": (951, "2 BK"),
        "Vague": (29, "16 Thaw 470 TA"),
        "Wordy": (None, None),
        "Leap": (None, None),
    }
    assert (rows["Old"]["born"], rows["Eve"]["born"]) == (-40, 0)
    assert '"mirewick" is no month' in said
    assert "Oath Day comes only in leap years" in said
    imported("Name,Born (SA),Spared\nOld,410,Yes\nNew,9 TA,Yes\n", "--calendar", vale, out="a.xlsx")
    shown = [(row["Born"], row["Age"]) for row in stored_roster(Path("a.xlsx"))]
    assert shown[:2] == [(-40, 540), (9, 491)]


def test_an_age_keeps_its_years_and_gains_a_birthday(vale):
    table = "Name,Age,Born,Birthday\nAda,30,,16 Thaw\nBo,30,,15 Thaw\nCy,30,,\nDi,,470,2 Mist\n"
    rows, _ = imported(table, "--calendar", vale)
    rolled = rows.pop("Cy")
    assert (rolled["age"], bool(rolled["birthday"])) == (30, True)
    assert "Birthday" in rolled["rolled"]
    assert picked(rows, "age", "born_on") == {
        "Ada": (30, "16 Thaw 469 TA"),
        "Bo": (30, "15 Thaw 470 TA"),
        "Di": (29, "2 Mist 470 TA"),
    }


def test_an_export_comes_back_with_its_dates(vale):
    run("npcs", "srd5", "-n", 15, "--seed", 1, "--calendar", vale, "--year", 30, "-o", "v.xlsx")
    campaign = sheetgen.advance("v.xlsx", 40, "first.json").campaign
    Saver("first.csv", None).save(campaign)
    save(campaign, Path("w.xlsx"))
    run("export", "w.xlsx", "--gm", "-o", "first.ged")
    first = json.loads(Path("first.json").read_text())
    assert any(row["died_on"] for row in first) and any("SA" in row["born_on"] for row in first)
    written = csv.DictReader(Path("first.csv").read_text("utf-8-sig").splitlines())
    assert [row["Born"] for row in written] == [row["born_on"] for row in first]
    options = "--calendar", vale, "--year", 70, "--seed", 1, "--force", "-o", "again.json"
    for ending in ("ged", "json", "csv"):
        run("roster", "srd5", f"first.{ending}", *options)
        again = json.loads(Path("again.json").read_text())
        keys = itemgetter("name", "age", "status", "born_on", "died_on")
        assert sorted(map(keys, again)) == sorted(map(keys, first)), ending
    assert set(again[0]) == set(first[0])


def test_a_running_campaign_takes_a_calendar_and_birthdays(vale):
    made = sheetgen.npcs("fullplate", 8, "a.json", kind="households", seed=2, year=500).campaign
    made = verbs.add_person(made, {"name": "Born", "born": 480, "spared": True})
    made = verbs.add_person(made, {"name": "Aged", "aged": 20, "spared": True})
    save(verbs.advance(made, 10), Path("b.xlsx"))
    said = run("update", "b.xlsx", "--calendar", vale, "-o", "c.xlsx").output
    before, book = exported(Path("b.xlsx")), Path("c.xlsx")
    after = exported(book)
    keys = (*NUMBERS[1:], "problem")
    assert picked(after, *keys) == picked(before, *keys)
    assert [row["age"] for row in after.values()] == [row["age"] // 1 for row in before.values()]
    living = {name for name, row in before.items() if row["status"] == "Alive"}
    assert {name for name in living if not after[name]["birthday"]} == {"Born"}
    assert after["Born"]["born"] == 480 and "1 of the living" in said
    assert len({row["birthday"] for row in after.values()}) > 6
    with editing(book) as editor:
        for person in range(1, 7):
            editor.cell("Month born", person).value = "Mist"
            editor.cell("Day born", person).value = person
    assert not sheetgen.verify(book).wrong
    ends = []
    for path in (book, Path("b.xlsx")):
        rows = rows_of(verbs.advance(load(path).campaign, 60))
        ends.append({r["name"]: (r["age"] // 1, r["cause"]) for r in rows if r["died"]})
    dated, plain = ({name: end[name] for name in living & ends[1].keys()} for end in ends)
    assert dated == plain != {}


def test_an_old_chronicle_gains_its_dates_beside_its_years(vale):
    imported("Name,Born,Died\nAda,466,501\nBo,467,502\n", "--year", 500, out="a.xlsx")
    run("advance", "a.xlsx", "--years", 1, "-o", "b.xlsx")
    with editing(Path("b.xlsx")) as editor:
        editor.workbook["Chronicle"]["C5"].comment = Comment("grey now", "GM")
        editor.workbook["Chronicle"]["H5"] = "=C5"
        editor.workbook["Chronicle"].add_table(Table(displayName="Past", ref="A4:F5"))
        editor.workbook.create_sheet("Mine")["A1"] = "=VLOOKUP(501,Chronicle!A5:F9,3,0)"
    run("update", "b.xlsx", "--calendar", vale, "-o", "c.xlsx")
    run("advance", "c.xlsx", "--years", 1, "-o", "d.xlsx")
    book = load_workbook("d.xlsx")
    sheet = book["Chronicle"]
    assert [(row[0], row[1], row[3]) for row in list(sheet.values)[3:]] == [
        ("Year", "Date", "Name"),
        ("501 TA", "1 Frost 501 TA", "Ada"),
        ("502 TA", "1 Frost 502 TA", "Bo"),
    ]
    assert (sheet["D5"].comment.text, sheet["I5"].value) == ("grey now", "=D5")
    assert book["Mine"]["A1"].value == "=VLOOKUP(501,Chronicle!A5:G9,4,0)"
    assert sheet.tables["Past"].column_names == [cell.value for cell in sheet[4][:7]]
    assert sheet.auto_filter.ref == sheet.tables["Past"].ref == "A4:G6"


def test_another_calendar_keeps_the_days_of_months_that_it_shares(vale):
    imported("Name,Born\nAda,3 Mist 470\n", "--calendar", vale, out="a.xlsx")
    months = {"Extra": 40, **VALE["months"]}
    Path("longer.yaml").write_text(json.dumps(VALE | {"months": months}))
    assert (
        "15 Thaw 500 AR"
        in run("update", "a.xlsx", "--calendar", "longer.yaml", "-o", "b.xlsx").output
    )
    assert picked(exported(Path("b.xlsx")), "age", "born_on") == {"Ada": (29, "3 Mist 470 AR")}


def test_a_year_with_its_era_outlasts_its_calendar(vale):
    mist = {"born.month": "Mist", "born.day": 3}
    people = {
        "Whole": {"born": "410 SA", "died": "SA 447"},
        "Dated": {"born": "410 SA", **mist},
        "Same": {"born": "470 TA", **mist},
        "Unread": {"born": 470, "died": "9 XX", "died.month": "Mist"},
    }
    typed = ({"name": name, "spared": True, **cells} for name, cells in people.items())
    write_workbook(
        typed_rows("srd5", *typed, year=500, calendar=load_calendar(vale)), Path("a.xlsx")
    )
    eras = [{"name": "SA", "years": 460}, {"name": "TA"}]
    Path("new.yaml").write_text(json.dumps(VALE | {"eras": eras}))
    run("update", "a.xlsx", "--calendar", "new.yaml", "-o", "b.xlsx")
    rows = stored_roster(Path("b.xlsx"))[:4]
    assert list(map(itemgetter("Born", "Died", "Age", "Status"), rows)) == [
        (-40, -3, 37, "Dead"),
        (-40, "", 539, "Alive"),
        (470, "", 29, "Alive"),
        (470, "9 XX", 30, "Unknown"),
    ]


def test_skips_add_up(here):
    sheetgen.npcs("srd5", 1, "a.xlsx", seed=1, calendar="gregorian", year="31 January 2024")

    def after(book, out="out.json", **span):
        output = sheetgen.Output(out, force=True)
        return sheetgen.advance(book, out=output, **span).campaign

    def date(campaign):
        return tuple(campaign.calendar.date(campaign.today))

    assert date(after("a.xlsx", "b.xlsx", months=1)) == (2024, 2, 29)
    assert date(after("b.xlsx", months=1)) == (2024, 3, 31)
    assert date(after("b.xlsx", days=366)) == (2025, 3, 1)
    assert date(after("a.xlsx", years=1, months=1, days=1)) == (2025, 3, 1)
    assert date(after("a.xlsx", to="4 July 2030")) == (2030, 7, 4)
    assert date(sheetgen.advance("a.xlsx", 2, "c.json").campaign) == (2026, 1, 31)
    for span, words in (
        ({"to": "1 May 2020"}, "has passed: it is 31 January 2024"),
        ({"to": "3/7/2030"}, "cannot be read as a date"),
        ({"days": "1.5"}, "whole number"),
        ({"days": 10**12}, "cannot pass"),
        ({"days": 1, "to": 2030}, "either"),
        ({}, "either"),
    ):
        with pytest.raises(SheetgenError, match=words):
            after("a.xlsx", **span)


def test_without_a_calendar_there_are_no_days_and_no_new_columns(here):
    run("npcs", "srd5", "-n", 1, "--seed", 1, "-o", "a.xlsx")
    assert "Month born" not in stored_roster(Path("a.xlsx"))[0]
    assert "birthday" not in next(iter(exported(Path("a.xlsx")).values()))
    assert "no calendar" in run("advance", "a.xlsx", "--days", 3, "-o", "b.json", expect=1).output
    assert "no calendar" in run("birthdays", "a.xlsx", expect=1).output
    assert "year 1000.5" in run("advance", "a.xlsx", "--months", 6, "-o", "b.json").output


def test_a_ruleset_may_hold_a_calendar(here):
    Path("game.yaml").write_text(json.dumps({"extends": "srd5", "calendar": VALE}))
    Path("other.yaml").write_text("extends: game\ncalendar:\n  months: {Sun: 9, Rain: 9}\n")
    for game, months in (("game.yaml", len(VALE["months"])), ("other.yaml", 2)):
        saved = sheetgen.npcs(game, 1, f"{game}.json", seed=1)
        assert len(saved.campaign.calendar.months) == months
    Path("bad.yaml").write_text("extends: srd5\ncalendar:\n  months: {Sun: many}\n")
    assert "bad.yaml:3:12: calendar.months.Sun" in run("check", "bad.yaml", expect=1).output
    Path("bad.yaml").write_text("extends: srd5\ncalendar: julian\n")
    assert "bad.yaml:2:1: calendar: this must" in run("check", "bad.yaml", expect=1).output


@pytest.mark.parametrize(("game", "kind"), [("fullplate", "village"), ("d20", "households")])
def test_a_typed_date_equals_advance(vale, game, kind):
    book = Path("v.xlsx")
    made = sheetgen.npcs(game, 10, book, kind=kind, seed=4, calendar=vale).campaign
    with editing(book) as editor:
        editor.cell("Month born", 1).value, editor.cell("Day born", 1).value = "Dark", 30
        row = len(made.people) + 2
        for label, value in {"Name": "Typed", "Aged": 70, "Month born": "Mist"}.items():
            editor.cell(label, row).value = value
    run("advance", book, "--to", "7 Harvest 518", "-o", "later.json")
    with editing(book) as editor:
        for name, value in {"year": 518, "month": "Harvest", "day": 7}.items():
            editor.named(f"campaign_{name}").value = value
    assert not sheetgen.verify(book).wrong
    keys = ("age", "category", "status", "born_on", "died_on", "str_now")
    later = {row["name"]: row for row in json.loads(Path("later.json").read_text())}
    typed, advanced = (picked(rows, *keys) for rows in (exported(book), later))
    assert typed == {name: advanced[name] for name in typed}
    assert typed["Typed"][3] == "Mist 429 TA"


def test_birthdays_tell_players_no_secret(vale):
    table = (
        "Name,Born,Hidden,Seems,Fate\nAda,20 Thaw 482,,,\nSpy,16 Thaw 470,Yes,,\n"
        'Witch,{},,"Human, 30",\nFar,1 Dark 470,,,\nPlain,470,,,\n'
    )
    pages = []
    for born in ("17 Thaw 440", "2 Mist 455"):
        imported(table.format(born), "--calendar", vale, out="v.xlsx")
        run("birthdays", "v.xlsx", "--force", "-o", "page.html")
        pages.append((Path("page.html").read_text("utf-8"), exported(Path("v.xlsx"), "--players")))
    assert pages[0] == pages[1]
    page, rows = pages[0]
    assert "Witch</b>,&nbsp;31" in page
    assert "Spy" not in page
    assert (rows["Witch"]["age"], rows["Plain"]["birthday"]) == (30, None)
    coming = sheetgen.birthdays("v.xlsx", 5).coming
    assert [(b.name, b.in_days, b.written, b.age) for b in coming] == [
        ("Spy", 1, "16 Thaw 500 TA", 30),
        ("Ada", 5, "20 Thaw 500 TA", 18),
    ]


def test_a_birthday_tells_what_it_changes(vale):
    Path("table.csv").write_text("Name,Born,Race,Adult Str\nAda,20 Thaw 465,Human,12\n")
    run("roster", "d20", "table.csv", "--calendar", vale, "-o", "v.xlsx")
    said = " ".join(run("birthdays", "v.xlsx").output.split())
    assert "in 5 days 20 Thaw 500 TA Ada turns 35 Reaches Middle" in said
    assert "-> Str 11" in said
    assert "Nobody changed" in run("advance", "v.xlsx", "--days", 4, "-o", "w.json").output
    assert "20 Thaw 500 TA  Ada" in run("advance", "v.xlsx", "--days", 5, "-o", "w.xlsx").output
    with editing(Path("w.xlsx")) as editor:
        assert [c.value for c in editor.workbook["Chronicle"][5][:2]] == [
            "500 TA",
            "20 Thaw 500 TA",
        ]
