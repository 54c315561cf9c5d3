"""The workbook alone is right: a typed year equals `advance`, and typed people live and die."""

import shutil
from bisect import bisect_right
from fractions import Fraction

import pytest

from sheetgen import verbs
from sheetgen.language.values import display
from sheetgen.story.chronicle import news_since
from sheetgen.workbook import load, save
from sheetgen.workbook.fields.field_names import LAST_AGE
from sheetgen.workbook.package.archive import Package
from sheetgen.workbook.rows.campaign_rows import PersonRow
from sheetgen.workbook.saved_file import SavedFile
from sheetgen.workbook.verify import agrees
from sheetgen.world.columns import shown_fields
from tests.campaigns import (
    campaign_in,
    campaign_of,
    editing,
    exported,
    roster_table,
    rows_holding,
    rows_of,
    run,
    typed_rows,
    village,
)
from tests.ruleset.drafts import SHIPPED
from tests.workbook.office import resave_in_libreoffice

pytestmark = pytest.mark.usefixtures("few_spare_rows")


def founded(game):
    """Make a village in which only some can have an accident."""
    return verbs.add_npcs(village(game, 14, mortality=None), 6, mortality="Village")


def with_a_history(campaign):
    """Let twenty years pass, and then let magic age somebody."""
    campaign = verbs.advance(campaign, 20)
    if "magical_aging" not in campaign.ruleset.events:
        return campaign
    living = next(row["id"] for row in rows_of(campaign) if row["status"] == "Alive")
    return verbs.apply_event(campaign, living, "magical_aging", {"years": 15})


def by_formula(rows, *names):
    """Give what the formulas show for each row, as the engine works their expressions out."""
    evaluate = rows.dated_engine().compile_fields(names)
    return [tuple(evaluate(row.inputs)) for row in rows.characters]


def statuses_and_ages(campaign):
    return [(row["status"], row["age"]) for row in rows_of(campaign)]


def year_typed(source, target, year):
    """The year's cell is rewritten in place, which is many times quicker than openpyxl."""
    package = Package(source)
    part = package.sheets["Roster"]
    head, rest = "".join(package.blocks(part)).split('<c r="B2"', 1)
    cell, tail = rest.split("</c>", 1)
    package.put(part, [f'{head}<c r="B2"{cell.split("<v>")[0]}<v>{year}</v></c>{tail}'])
    package.save(target)
    return target


@pytest.fixture(scope="module", params=SHIPPED)
def typed_years(request, tmp_path_factory):
    """For a later and an earlier year: what LibreOffice shows, and what `advance` gives."""
    folder, first = tmp_path_factory.mktemp("years"), founded(request.param)
    save(with_a_history(first), book := folder / "book.xlsx")
    wanted = verbs.advance(first, 7), verbs.advance(load(book).campaign, 45)
    typed = [year_typed(book, folder / f"{one.today}.xlsx", one.today) for one in wanted]
    saved = resave_in_libreoffice(typed, folder / "saved")
    return {one.today: (path, one) for path, one in zip(saved, wanted, strict=True)}


@pytest.mark.parametrize("year", [1007, 1065])
def test_a_typed_year_shows_what_advance_gives(typed_years, year):
    path, campaign = typed_years[year]
    shown = [row for row in roster_table(SavedFile(path).rows("Roster")) if row["Name"]]
    results = [f for f in shown_fields(campaign.rules) if f.role == "value" and f.name != "change"]
    assert {"age", "category", "status"} <= {field.name for field in results}
    rows = rows_of(campaign)
    assert len(shown) == len(rows) == 20
    for cells, row in zip(shown, rows, strict=True):
        row.setdefault("body_age", None)  # a view has no such column while nobody needs it
        if row["status"] == "Dead":
            row |= {name: row[name] // 1 for name in ("age", "body_age") if row[name] is not None}
        for field in results:
            value = (
                display(row[field.name], "length") if field.format == "length" else row[field.name]
            )
            assert agrees(cells[field.label], value), (row["name"], field.label)
        for name in campaign.rules.events.changed:
            assert agrees(cells[f"{campaign.ruleset.fields[name].label} now"], row[name])


def typed_in(game, count, **inputs):
    """Type people into the spare rows of a workbook that began in 1000."""
    rows = typed_rows(game)
    rows.start_year = 1000
    rows.refresh_odds()
    rows.characters = [
        PersonRow({"name": f"P{n}", **rows.spare_row({}), **inputs}) for n in range(count)
    ]
    return rows


@pytest.mark.parametrize(
    ("game", "inputs"),
    [
        ("d20", {"aged": 30}),
        ("d20", {"aged": 95}),
        ("d20", {"born": 900, "race": "Elf"}),
        ("pathfinder", {"aged": 10, "race": "Goblin"}),
        ("fullplate", {"aged": 30}),
        ("fullplate", {"aged": 200, "race": "Dwarf", "lasting": 2, "pace": "Rapid"}),
        ("yagura", {"aged": 30}),
        ("yagura", {"aged": 80, "con": 14}),
        ("srd5", {"aged": 30}),
        ("cphera", {"aged": 30}),
        ("d20", {"aged": 20, "mortality": "Village"}),
        ("aging-rolls", {"aged": 20}),
    ],
)
def test_typed_people_die_as_the_engine_has_them_die(game, inputs):
    drawn = sorted(age for (age,) in by_formula(typed_in(game, 1000, **inputs), LAST_AGE))
    lives = campaign_of(game, *[{"in_year": 1000, **inputs}] * 1000).lives.values()
    rolled = sorted(life.died - life.born for life in lives)
    # Kolmogorov-Smirnov, with a year's grace, since a formula draws whole years.
    gap = max(
        bisect_right(a, age) - bisect_right(b, age + 1)
        for a, b in ((drawn, rolled), (rolled, drawn))
        for age in a
    )
    assert gap < (180 if "con" in inputs else 90)  # a table only comes near such odds
    assert drawn[0] > inputs.get("aged", 100)


@pytest.mark.parametrize("game", ["d20", "fullplate", "yagura", "srd5", "joyous-heroes"])
@pytest.mark.parametrize("year", [1000, 1045])
def test_a_command_keeps_the_deaths_that_typed_rows_showed(game, year):
    rows = typed_in(game, 40, aged=35)
    rows.year = 1070
    shown = by_formula(rows, "status", "age")
    rows.year = year
    campaign = verbs.advance_to(campaign_in(rows), 1070)
    assert statuses_and_ages(campaign) == shown
    assert "Dead" in dict(shown) and not any(row["spared"] for row in rows_of(campaign))


def test_an_ancestor_is_dead_but_someone_said_to_live_does():
    ((status, age),) = by_formula(typed_in("d20", 1, born=700), "status", "age")
    assert status == "Dead" and 73 <= age <= 111
    ((status, age, problem),) = by_formula(typed_in("d20", 1, aged=300), "status", "age", "problem")
    assert (status, age) == ("Alive", 300) and "Spared" in problem


def test_a_typed_roll_and_a_typed_fate_win():
    for inputs, age in (({"max_age_roll": 2}, 73), ({"fate": 55}, 55), ({"fate": 130}, 130)):
        campaign = campaign_in(typed_in("d20", 1, aged=49, **inputs))
        campaign = verbs.advance(verbs.advance(campaign, 10), 90)
        assert statuses_and_ages(campaign) == [("Dead", age)]


def test_losses_that_no_command_has_rolled_are_blank_with_a_reason():
    rows = typed_in("aging-rolls", 1, aged=20, muscle=12)
    rows.year = 1013
    assert by_formula(rows, "muscle_now", "problem") == [(12, None)]
    rows.year = 1014
    ((muscle, problem),) = by_formula(rows, "muscle_now", "problem")
    assert muscle is None and "aging rolls are due" in problem


def test_the_spared_grow_old():
    campaign = campaign_of("aging-rolls", {"born": 980, "spared": True, "muscle": 12})
    campaign = verbs.advance(campaign, 150)
    assert [(row["status"], row["muscle_now"]) for row in rows_of(campaign)] == [("Alive", 0)]


def test_years_that_are_passed_again_are_told_again():
    first = village("yagura", 60)
    once = verbs.advance(first, 20)
    rows = rows_holding(verbs.advance(first, 50))
    rows.year = 1000
    looking_back = campaign_in(rows)
    twice = verbs.advance(looking_back, 20)
    told = news_since(first, once)
    assert len(told) > 20 and news_since(looking_back, twice) == told
    assert [row["ill"] for row in rows_of(twice)] == [row["ill"] for row in rows_of(once)]


def test_magic_is_dated_and_kills_no_earlier_than_it_is_cast():
    campaign = campaign_of(
        "d20", {"born": 970, "max_age_roll": 18}, {"born": 935, "max_age_roll": 18}
    )
    before = verbs.apply_event(campaign, 1, "magical_aging", {"years": 100})
    campaign = verbs.apply_event(before, 2, "magical_aging", {"years": -100})
    (line,) = news_since(before, campaign)
    assert "-65 years. Nobody can be younger" in line.what
    rows = rows_holding(campaign)
    assert by_formula(rows, "status", "dies_at")[0] == ("Dead", 30)
    rows.year = 972
    assert by_formula(rows, "category") == [("Child",), ("Middle Age",)]


def test_the_resurrected_were_dead_for_a_while():
    campaign = campaign_of("yagura", {"born": 970, "died": 990})
    rows = rows_holding(verbs.apply_event(campaign, 1, "resurrection"))
    for year, status in ((985, "Alive"), (995, "Dead"), (1000, "Alive")):
        rows.year = year
        assert by_formula(rows, "status") == [(status,)]


def test_an_edit_to_one_race_changes_no_other_and_a_misspelt_one_only_waits(here):
    run("npcs", "d20", "race=Human,Elf,Dwarf", "-n", 24, "--seed", 1, "-o", "v.xlsx")
    shutil.copy("v.xlsx", "edited.xlsx")
    with editing(here / "edited.xlsx") as edit:
        for column, age in (("middle", 70), ("old", 106), ("venerable", 140)):
            edit.named(f"rule_races_{column}").value = age
        edit.named("rule_races", 2).value = "Dwarrow"
    for name in ("v", "edited"):
        run("advance", f"{name}.xlsx", "--years", 900, "-o", f"{name}-later.xlsx")
    with editing(here / "edited-later.xlsx") as edit:
        edit.named("rule_races", 2).value = "Dwarf"
    before, after = (exported(here / f"{name}-later.xlsx") for name in ("v", "edited"))
    changed = {row["race"] for name, row in after.items() if row["died"] != before[name]["died"]}
    assert changed == {"Human"} and {row["status"] for row in after.values()} == {"Dead"}
    assert any(Fraction(row["died"]) % 1 for row in after.values())
    assert not any(
        row["Died"] % 1
        for row in roster_table(SavedFile(here / "v-later.xlsx").rows("Roster"))
        if row["Name"]
    )
