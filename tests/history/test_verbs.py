"""What rows of History and disasters do to a campaign, and what players hear of them."""

from dataclasses import replace

import pytest

from sheetgen import verbs
from sheetgen.errors import SheetgenError
from sheetgen.players import for_players
from sheetgen.story.annals import annals_of
from sheetgen.story.cast import cast_of
from sheetgen.story.chronicle import chronicle_lines
from sheetgen.story.period import Period
from sheetgen.story.tale import Tale
from sheetgen.world.events import Death
from tests.campaigns import campaign_in, campaign_of, new_campaign, rows_of, typed_rows, village

GAMES = ["d20", "srd5", "yagura", "fullplate", "cphera", "joyous-heroes"]


def ann_and_bob():
    """Humans of 30 in the year 1000, who die at 81."""
    cells = {"race": "Human", "born": 970, "max_age_roll": 10}
    return campaign_of("d20", cells | {"name": "Ann"}, cells | {"name": "Bob"})


def row_of(campaign, name):
    return next(row for row in rows_of(campaign) if row["name"] == name)


def told(campaign):
    return [f"{line.year} {line.name}: {line.what}" for line in chronicle_lines(campaign)]


def seen(campaign):
    known = for_players(campaign)
    return rows_of(known), told(known)


def printed(campaign):
    sections = annals_of(cast_of(campaign), 1000).sections
    return " ".join(paragraph.text for section in sections for paragraph in section.paragraphs)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("what", ["stasis", "stops_aging", "dies"])
def test_deleting_a_row_gives_the_old_life_back_even_after_time_has_passed(game, what):
    plain = village(game, 3, kind="adults")
    changed = verbs.advance(verbs.apply_event(plain, 1, what), 900)
    assert changed.lives[1].died == (1000 if what == "dies" else None)
    undone = verbs.remove_row(changed, changed.history_rows[0])
    assert undone.lives[1].died == plain.lives[1].died


def test_a_stasis_puts_off_a_death_that_is_recorded():
    campaign = verbs.advance(ann_and_bob(), 60)
    campaign = verbs.apply_event(campaign, "Ann", "stasis", {"years": 20}, on=1010)
    assert (campaign.lives[1].died, campaign.lives[2].died) == (1071, 1051)


def test_one_who_died_of_old_age_returns_for_a_year():
    campaign = verbs.apply_event(verbs.advance(ann_and_bob(), 60), "Ann", "returns")
    ann = row_of(campaign, "Ann")
    assert (ann["status"], ann["age"], ann["body_age"]) == ("Alive", 90, 81)
    assert campaign.lives[1].died == 1061


def test_a_games_resurrection_undoes_a_disaster_and_ages_nobody_twice():
    campaign = campaign_of("yagura", {"race": "Human", "born": 970})
    campaign = verbs.advance(verbs.add_disaster(campaign, "Flood", 100), 10)
    (row,) = rows_of(verbs.apply_event(campaign, 1, "resurrection"))
    assert (row["status"], row["age"], row["physical_age"]) == ("Alive", 40, 30)


def test_a_wedding_and_a_parting_are_undone_with_their_rows():
    wed = verbs.apply_event(ann_and_bob(), "Ann", "marries", {"spouse": "Bob"}, on=1001)
    parted = verbs.apply_event(wed, "Bob", "parts", {"spouse": "Ann"}, on=1005)
    assert [parted.lives[1].spouse_in(year) for year in (1000, 1001, 1005)] == [None, 2, None]
    assert verbs.remove_row(parted, parted.history_rows[1]).lives[1].spouse_in(1005) == 2
    assert not verbs.remove_row(wed, wed.history_rows[0]).lives[1].marriages


@pytest.mark.parametrize(
    ("what", "given", "on", "words"),
    [
        ("returns", {}, None, "Ann: They are not dead"),
        ("stasis", {}, 900, "before their birth"),
        ("stasis", {}, 1100, "dead by then"),
        ("stasis", {"until": 990}, None, "Until must be later"),
        ("stasis", {"cause": "x"}, None, 'takes no "cause"'),
        ("dies", {}, "soon", "not a year"),
        ("marries", {}, None, "spouse="),
        ("marries", {"spouse": "Ann"}, None, "two people"),
        ("parts", {"spouse": "Bob"}, None, "not married"),
        ("new_disguise", {"seems": "tall"}, None, "needs an age"),
    ],
)
def test_a_row_that_cannot_be_is_refused(what, given, on, words):
    with pytest.raises(SheetgenError, match=words):
        verbs.apply_event(ann_and_bob(), "Ann", what, given, on=on)


def test_a_misspelt_given_name_is_offered_back():
    campaign = campaign_of("d20", {"name": "Alassa Swanfall", "born": 970})
    with pytest.raises(SheetgenError, match='Did you mean "Alassa"'):
        verbs.apply_event(campaign, "Alasa", "dies")


def victims(campaign):
    deaths = (campaign.as_lived(id).death for id in campaign.by_id)
    return {death.who[0] for death in deaths if isinstance(death, Death) and death.disaster}


def test_a_disaster_kills_its_share_and_another_picks_anew():
    campaign = village("srd5", 1500, kind="adults", mortality=None)
    first, more, second = (
        victims(verbs.add_disaster(campaign, "Plague", share, on=year))
        for share, year in ((30, 1000), (60, 1000), (30, 1001))
    )
    assert 395 < len(first) < 505  # 450, give or take three standard deviations
    assert first < more
    assert 100 < len(first & second) < 170  # 135


def test_a_disaster_passes_over_those_whom_the_gm_keeps():
    marks = [{}, {"spared": True}, {"player_character": True}, {"died": 1030}, {"fate": 70}, {}]
    campaign = campaign_of("d20", *({"born": 970} | mark for mark in marks))
    campaign = verbs.apply_event(campaign, 6, "stasis", {"until": 1006})
    campaign = verbs.advance(verbs.add_disaster(campaign, "Flood", 100, on=1005), 10)
    campaign = verbs.add_npcs(campaign, 3, "adults")
    assert victims(campaign) == {1}


def test_players_are_told_of_a_disaster_but_not_before_it_comes():
    campaign = verbs.edit_person(ann_and_bob(), "Bob", {"hidden": "yes"})
    doomed = verbs.add_disaster(campaign, "Red Death", 100, on=1002)
    assert seen(doomed) == seen(campaign)
    assert seen(verbs.advance(doomed, 3))[1] == [
        "1002 : Red Death kills one person",
        "1002 Ann: Dies in the Red Death, aged 32",
    ]


@pytest.mark.parametrize("what", ["stasis", "stops_aging"])
def test_what_is_uncanny_changes_nothing_for_players_until_they_are_told(what):
    given = {"words": "a curse"}
    secret, known = (
        verbs.apply_event(ann_and_bob(), 1, what, given, tell=t) for t in (False, True)
    )
    assert seen(verbs.advance(secret, 30)) == seen(verbs.advance(ann_and_bob(), 30))
    rows, lines = seen(verbs.advance(known, 30))
    assert rows[0]["body_age"] == 30
    assert lines[0].endswith(": a curse")


def test_to_players_someone_who_has_returned_in_secret_is_still_dead():
    dead = verbs.apply_event(ann_and_bob(), "Ann", "dies", {"cause": "poison"}, on=1001)
    back = verbs.advance(verbs.apply_event(dead, "Ann", "returns", on=1003), 20)
    assert row_of(back, "Ann")["status"] == "Alive"
    assert seen(back) == seen(verbs.advance(dead, 20))
    assert "poison" not in str(seen(back))


def test_a_secret_return_takes_no_marriage_from_what_players_know():
    campaign = verbs.apply_event(ann_and_bob(), "Ann", "marries", {"spouse": "Bob"}, on=1001)
    campaign = verbs.apply_event(campaign, "Ann", "dies", on=1002)
    dead = verbs.apply_event(campaign, "Bob", "dies", on=1004)
    back = verbs.apply_event(dead, "Ann", "returns", on=1006)
    assert for_players(verbs.advance(back, 10)).lives[2].spouse_in(1001) == 1
    assert seen(verbs.advance(back, 10)) == seen(verbs.advance(dead, 10))


@pytest.mark.parametrize("game", ["d20", "srd5", "fullplate", "yagura"])
@pytest.mark.parametrize("has_slept", [False, True])
def test_magical_aging_is_told_with_the_gms_words(game, has_slept):
    campaign = campaign_of(game, {"name": "Ann", "race": "Human", "born": 985, "spared": True})
    if has_slept:
        campaign = verbs.apply_event(campaign, "Ann", "stasis", {"years": 1}, on=1001)
    for year, years, words in ((1003, 5, "a ghost"), (1004, -2, "a potion")):
        given = {"years": years, "words": words}
        campaign = verbs.apply_event(campaign, "Ann", "magical_aging", given, on=year)
    campaign = verbs.advance(campaign, 5)
    assert "a ghost" in str(told(campaign))
    assert "made 5 years older by magic (a ghost)" in printed(campaign)
    assert "made 2 years younger by magic (a potion)" in printed(campaign)
    assert "ghost" not in str(seen(campaign)) + printed(for_players(campaign))


def test_players_who_are_told_of_magic_read_it_as_the_gm_does():
    given = {"years": 5, "words": "a ghost"}
    campaign = verbs.apply_event(ann_and_bob(), "Ann", "magical_aging", given, on=1001, tell=True)
    text = printed(for_players(verbs.advance(campaign, 2)))
    assert "made 5 years older by magic (a ghost)" in text


@pytest.mark.parametrize("known", ["a ghost", "a curse"])
def test_of_two_events_on_one_date_players_hear_only_the_one_that_they_are_told(known):
    campaign = verbs.advance(ann_and_bob(), 1)
    for words in ("a ghost", "a curse"):
        given = {"years": 1, "words": words}
        campaign = verbs.apply_event(campaign, "Ann", "magical_aging", given, tell=words == known)
    assert seen(campaign)[1] == [f"1001 Ann: Magic changes their body's age by +1 years ({known})"]


def test_a_life_in_one_line_dates_a_death_apart_from_the_return():
    campaign = verbs.apply_event(ann_and_bob(), "Ann", "dies", on=1002)
    campaign = verbs.advance(verbs.apply_event(campaign, "Ann", "returns", on=1009), 12)
    period = Period(cast_of(campaign), 1000)
    tale = Tale(period, set())
    tale.sum_up(period.people[1], "Ann")
    tale.end_paragraph()
    assert "died in 1002, at 32, came back from the dead in 1009" in tale.paragraphs[0].text
    assert tale.paragraphs[0].text.endswith("is 42 now (35 in body).")


@pytest.mark.parametrize("heir_dies", [False, True])
def test_the_story_of_a_title_tells_that_its_dead_holder_came_back(heir_dies):
    campaign = verbs.add_person(ann_and_bob(), {"name": "Tam", "born": 990})
    campaign = verbs.bestow_title(campaign, "King", "Bob")
    campaign = verbs.edit_person(campaign, "Tam", {"father": "Bob"})
    campaign = verbs.apply_event(campaign, "Bob", "dies", on=1002)
    campaign = verbs.apply_event(campaign, "Bob", "returns", on=1009)
    if heir_dies:
        campaign = verbs.apply_event(campaign, "Tam", "dies", on=1011)
    sections = annals_of(cast_of(verbs.advance(campaign, 12)), 1000).sections
    text = " ".join(p.text for one in sections if one.heading == "King" for p in one.paragraphs)
    assert text.count("Bob came back from the dead") == 1
    assert "Tam died" not in text.partition("came back")[0]


def test_a_note_is_the_gms_own_until_it_is_told():
    campaign = verbs.add_note(verbs.add_note(new_campaign("d20"), "A plot"), "A comet", tell=True)
    assert told(campaign) == ["1000 : A plot", "1000 : A comet"]
    assert told(for_players(campaign)) == ["1000 : A comet"]


def test_a_new_disguise_leaves_all_that_players_were_told():
    campaign = verbs.edit_person(ann_and_bob(), "Ann", {"seems": "Human, 30 in 1000"})
    campaign = verbs.advance(verbs.apply_event(campaign, "Ann", "stops_aging"), 30)
    renewed = verbs.apply_event(campaign, "Ann", "new_disguise", {"seems": "Ivy: Human, 20"})
    assert seen(replace(renewed, today=1029)) == seen(replace(campaign, today=1029))
    rows, lines = seen(verbs.advance(renewed, 5))
    assert [(r["name"], r["status"], r["age"]) for r in rows if r["name"] != "Bob"] == [
        ("Ann", "Left", 65),
        ("Ivy", "Alive", 25),
    ]
    assert lines[: len(seen(campaign)[1])] == seen(campaign)[1]
    assert "1030 Ann: Takes a new disguise: Ivy: Human, 20" in told(renewed)
    assert "disguise" not in str(lines)


def test_magic_that_was_typed_moves_to_a_death_that_is_then_set_before_it():
    campaign = verbs.edit_person(verbs.advance(ann_and_bob(), 10), "Ann", {"physical_shift": 9})
    campaign = verbs.edit_person(campaign, "Ann", {"died": 1005})
    assert row_of(campaign, "Ann")["body_age"] == 44


def test_an_event_cannot_come_before_the_year_that_a_row_tells_of():
    campaign = campaign_of("d20", {"name": "Ann", "aged": 60, "in_year": 1020})
    with pytest.raises(SheetgenError, match="how they are in 1020"):
        verbs.apply_event(campaign, "Ann", "magical_aging", {"years": 40})


def test_a_death_that_luck_has_drawn_names_no_illness_that_they_never_had():
    rows = typed_rows("yagura", *[{"race": "Human", "born": 930}] * 12)
    rows.refresh_odds()
    rows.give_luck()
    dead = rows_of(verbs.advance(campaign_in(rows), 100))
    assert {row["status"] for row in dead} == {"Dead"}
    assert all(row["ill"] or "illness" not in row["cause"] for row in dead)
