"""The workbook alone is right: a typed year equals `advance`, and typed people live and die."""

import shutil
from bisect import bisect_right
from fractions import Fraction

import pytest

from sheetgen.campaign.model import Character
from sheetgen.campaign.time.advance import pass_time
from sheetgen.campaign.time.apply import apply_event
from sheetgen.campaign.view import shown_fields
from sheetgen.language.values import display
from sheetgen.workbook import read_workbook, write_workbook
from sheetgen.workbook.package.archive import Package
from sheetgen.workbook.saved_file import SavedFile
from sheetgen.workbook.verify import agrees
from tests.campaigns import campaign_of, editing, exported, roster_table, rows_of, run, village
from tests.ruleset.drafts import SHIPPED
from tests.workbook.office import resave_in_libreoffice

pytestmark = pytest.mark.usefixtures("few_spare_rows")


def with_a_history(game):
    """Twenty years have passed, and magic has then aged somebody."""
    campaign = village(game, 14, mortality=None)
    campaign.characters += village(game, 20).characters[14:]
    pass_time(campaign, 20)
    if event := campaign.ruleset.events.get("magical_aging"):
        living = [row["status"] == "Alive" for row in rows_of(campaign)].index(True)
        apply_event(campaign, campaign.characters[living], event, {"years": 15})
    return campaign


def year_typed(source, target, year):
    """The year's cell is rewritten in place, which is many times quicker than openpyxl."""
    package = Package(source)
    part = package.sheets["Roster"]
    head, rest = "".join(package.blocks(part)).split('<c r="B2"', 1)
    cell, tail = rest.split("</c>", 1)
    package.put(part, [f'{head}<c r="B2"{cell.split("<v>")[0]}<v>{year}</v></c>{tail}'])
    package.save(target)
    return target


@pytest.fixture(scope="module")
def typed_years(tmp_path_factory):
    """For each game: what LibreOffice shows in a later and an earlier year, and what it should."""
    folder, wanted = tmp_path_factory.mktemp("years"), {}
    for game in SHIPPED:
        earlier = village(game, 14, mortality=None)
        earlier.characters += village(game, 20).characters[14:]
        pass_time(earlier, 7)
        write_workbook(with_a_history(game), book := folder / f"{game}.xlsx")
        later = read_workbook(book).campaign
        pass_time(later, 45)
        for campaign in (earlier, later):
            wanted[year_typed(book, folder / f"{game}-{campaign.year}.xlsx", campaign.year)] = (
                campaign
            )
    saved = resave_in_libreoffice(list(wanted), folder / "saved")
    return {
        path.stem: (path, campaign) for path, campaign in zip(saved, wanted.values(), strict=True)
    }


@pytest.mark.parametrize("year", [1007, 1065])
@pytest.mark.parametrize("game", SHIPPED)
def test_a_typed_year_shows_what_advance_gives(typed_years, game, year):
    path, campaign = typed_years[f"{game}-{year}"]
    shown = [row for row in roster_table(SavedFile(path).rows("Roster")) if row["Name"]]
    results = [
        f for f in shown_fields(campaign.dated_ruleset) if f.role == "value" and f.name != "change"
    ]
    rows = rows_of(campaign)
    assert len(shown) == len(rows) == 20
    for cells, row in zip(shown, rows, strict=True):
        row["age"] = row["age"] // 1 if row["status"] == "Dead" else row["age"]
        for field in results:
            value = (
                display(row[field.name], "length") if field.format == "length" else row[field.name]
            )
            assert agrees(cells[field.label], value), (row["name"], field.label)
        for name in campaign.events.changed:
            assert agrees(cells[f"{campaign.ruleset.fields[name].label} now"], row[name])


def typed_in(game, count, **inputs):
    """As if into the spare rows of a workbook that began in 1000."""
    campaign = campaign_of(game)
    campaign.start_year = 1000
    campaign.refresh_odds()
    campaign.characters = [
        Character({"name": f"P{n}", **campaign.spare_row({}), **inputs}) for n in range(count)
    ]
    return campaign


def ages_at_death(campaign):
    lives = campaign.lives()
    return sorted(lives(character).last_age for character in campaign.characters)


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
    drawn = ages_at_death(typed_in(game, 1000, **inputs))
    rolled = campaign_of(game, *[{"in_year": 1000, **inputs}] * 1000)
    pass_time(rolled, 0)
    rolled = ages_at_death(rolled)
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
    campaign = typed_in(game, 40, aged=35)
    campaign.year = 1070
    shown = [(row["status"], row["age"]) for row in rows_of(campaign)]
    campaign.year = year
    pass_time(campaign, 1070 - year)
    assert [(row["status"], row["age"]) for row in rows_of(campaign)] == shown
    assert "Dead" in dict(shown) and not any(row["spared"] for row in rows_of(campaign))


def test_an_ancestor_is_dead_but_someone_said_to_live_does():
    (ancestor,), (elder,) = (
        rows_of(typed_in("d20", 1, **i)) for i in ({"born": 700}, {"aged": 300})
    )
    assert ancestor["status"] == "Dead" and 73 <= ancestor["age"] <= 111
    assert (elder["status"], elder["age"]) == ("Alive", 300) and "Spared" in elder["problem"]


def test_a_typed_roll_and_a_typed_fate_win():
    for inputs, age in (({"max_age_roll": 2}, 73), ({"fate": 55}, 55), ({"fate": 130}, 130)):
        campaign = typed_in("d20", 1, aged=49, **inputs)
        pass_time(campaign, 10), pass_time(campaign, 90)
        assert [(row["status"], row["age"]) for row in rows_of(campaign)] == [("Dead", age)]


def test_losses_that_no_command_has_rolled_are_blank_with_a_reason():
    campaign = typed_in("aging-rolls", 1, aged=20, muscle=12)
    campaign.year = 1013
    assert [(row["muscle_now"], row["problem"]) for row in rows_of(campaign)] == [(12, None)]
    campaign.year = 1014
    (row,) = rows_of(campaign)
    assert row["muscle_now"] is None and "aging rolls are due" in row["problem"]


def test_the_spared_grow_old():
    campaign = campaign_of("aging-rolls", {"born": 980, "spared": True, "muscle": 12})
    pass_time(campaign, 150)
    assert [(row["status"], row["muscle_now"]) for row in rows_of(campaign)] == [("Alive", 0)]


def test_years_that_are_passed_again_are_told_again():
    once, twice = (village("yagura", 60) for _ in range(2))
    told = pass_time(once, 20)
    pass_time(twice, 50)
    twice.year = 1000
    assert len(told) > 20 and pass_time(twice, 20) == told
    assert [row["ill"] for row in rows_of(twice)] == [row["ill"] for row in rows_of(once)]


def test_magic_is_dated_and_kills_no_earlier_than_it_is_cast():
    campaign = campaign_of(
        "d20", {"born": 970, "max_age_roll": 18}, {"born": 935, "max_age_roll": 18}
    )
    pass_time(campaign, 0)
    event, (young, old) = campaign.ruleset.events["magical_aging"], campaign.characters
    apply_event(campaign, young, event, {"years": 100})
    (line,), _ = apply_event(campaign, old, event, {"years": -100})
    assert "-65 years. Nobody can be younger" in line.what
    assert next((row["status"], row["dies_at"]) for row in rows_of(campaign)) == ("Dead", 30)
    campaign.year = 972
    assert [row["category"] for row in rows_of(campaign)] == ["Child", "Middle Age"]


def test_the_resurrected_were_dead_for_a_while():
    campaign = campaign_of("yagura", {"born": 970, "died": 990})
    pass_time(campaign, 0)
    apply_event(campaign, campaign.characters[0], campaign.ruleset.events["resurrection"], {})
    for year, status in ((985, "Alive"), (995, "Dead"), (1000, "Alive")):
        campaign.year = year
        assert rows_of(campaign)[0]["status"] == status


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
