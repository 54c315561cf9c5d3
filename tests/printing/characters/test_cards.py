from fractions import Fraction

import pytest
from PIL import Image

from sheetgen import verbs
from sheetgen.engine.evaluator import Engine
from sheetgen.errors import SheetgenError
from sheetgen.printing import PrintOptions, print_characters
from sheetgen.printing.characters.cards import character_cards
from sheetgen.printing.stages import GROWN, stages_of
from sheetgen.ruleset.load import built_in
from sheetgen.world.on_a_date import GONE
from tests.printing.printouts import (
    assert_words_are_inside_their_cards,
    campaign_of,
    html_text,
    poker_places_on_a4,
    read_pages,
    seen,
    squeezed,
)
from tests.ruleset.drafts import load_shipped
from tests.story.harrows import harrows, raised_king

ODA = {"name": "Oda", "born": 938, "str": 12}


@pytest.fixture
def text_for(cards_for):
    def text_for(ruleset, *people, for_gm=False):
        return html_text(cards_for(campaign_of(ruleset, *people), ".html", for_gm))

    return text_for


def test_a_card_has_age_category_scores_and_the_next_change(text_for):
    text = text_for("fullplate", ODA)
    assert "Oda Age 62 · Old Aged Human, born 938" in text
    assert "Str Dex Con Int Wis Cha 9 9 8 11 12 10 −3 −1 −2 +1 +2 To-hit Toughness −1 −1" in text
    assert "Venerable in 8 years Str Dex Con Int Wis 9→8 9→8 8→7 11→12 12→13" in text
    assert "At age 70, in the year 1008." in text


def test_a_game_s_modifiers_stand_under_its_scores(text_for):
    text = text_for("d20", {**ODA, "dex": 17})
    assert "Str Dex Con Int Wis Cha 9 14 7 12 12 12 −1 +2 −2 +1 +1 +1" in text
    assert "With age −3 Str, Dex, Con; +2 Int, Wis, Cha" in text


def test_a_card_gives_trade_look_and_manner_first_and_only_the_gm_the_want():
    traits = {"trade": "Miller", "look": "wiry, grey hair", "manner": "hums", "want": "to go home"}
    campaign = campaign_of("d20", {**ODA, **traits})
    start = "Age 62 · Old Human miller Wiry, grey hair. Hums."
    assert cards_by_name(campaign)["Oda"].startswith(f"{start} Born 938.")
    assert cards_by_name(campaign, for_gm=True)["Oda"].startswith(f"{start} Wants to go home.")


def test_a_category_that_changes_nothing_gets_no_room(text_for):
    assert "Middle Age in 5 years" in text_for("d20", {"name": "Oda", "born": 970, "str": 12})
    assert " in " not in text_for("srd5", {"name": "Oda", "born": 970}).partition("Oda")[2]
    assert " in " not in text_for("d20", {"name": "Oda", "born": 988}).partition("Oda")[2]


def cards_by_name(campaign, for_gm=False):
    return {
        card.title: " ".join([card.subtitle, *(b.text for b in card.blocks if b.kind == "text")])
        for card in character_cards(*seen(campaign, for_gm))
    }


def test_a_card_leads_with_the_title_and_says_whose_kin_they_are():
    cards = cards_by_name(harrows())
    assert cards["Alys Harrow"].startswith("Age 23 · Adult Countess of Fen Human, Female, ")
    assert "born 1349. Daughter of Piers and Isolde Harrow." in cards["Alys Harrow"]
    assert "Widow of Edric Harrow." in cards["Maud Harrow"]
    assert "Wife of Tom Reed. Mother of three." in cards["Isolde Harrow"]
    assert "Died aged 71 Earl of Fen Human" in cards["Edric Harrow"]
    assert "Husband of Maud Harrow. Father of Piers." in cards["Edric Harrow"]
    assert "Regent: " in cards_by_name(harrows(year=1363))["Alys Harrow"]
    assert "Formerly King" in cards_by_name(raised_king(), for_gm=True)["Odo"]


def test_a_sleeper_s_card_gives_both_ages_and_no_next_change():
    campaign = verbs.apply_event(harrows(), "Tom Reed", "stasis", {}, on=1366, tell=True)
    card = cards_by_name(campaign)["Tom Reed"]
    assert card.startswith("Age 42, body 36 · Middle Age · In stasis")
    assert "At age" not in card


@pytest.mark.parametrize("size", ["poker", "44x55"])
def test_a_footer_is_never_cut_in_a_word(cards_for, size):
    for game in ("pathfinder", "joyous-heroes"):
        path = cards_for(campaign_of(game, {"name": "Oda", "born": 970}), ".html", True, size=size)
        assert "GM only · Year 1000" in html_text(path) and "…" not in html_text(path)


def test_the_mind_may_be_next_to_change_and_magic_is_named(text_for):
    text = text_for("yagura", {"name": "Oda", "born": 970, "physical_shift": 6})
    assert "A change in 5 years" in text
    assert "Mental category: Middle Aged" in text
    assert "Years aged by magic: +6" in text
    assert "36→" not in text


def test_the_dead_are_remembered_and_those_of_unknown_age_have_no_future(text_for):
    text = text_for("d20", {**ODA, "died": 990}, {"name": "Who"})
    assert "Oda In remembrance 938 – 990 Died aged 52 Human d20" in text
    assert "Who Age unknown Human d20" in text


def test_a_card_says_who_has_moved_away_and_keeps_each_long_date_whole(new_path):
    campaign, path = campaign_of("d20", ODA, {**ODA, "died": 990}), new_path(".html")
    campaign, view = seen(campaign)
    view.rows[0].update(status=GONE)
    view.rows[1].update(born_on="18 September 938", died_on="19 November 990")
    print_characters(campaign, view, path, PrintOptions())
    assert "Age 62 · Old · Moved away" in html_text(path)
    assert ">19 November 990</p>" in path.read_text("utf-8")


def test_an_invalid_entry_does_not_stop_the_cards(text_for):
    odd = {"name": 7, "born": "long ago", "str": "mighty", "race": "Genasi"}
    assert "7 Age unknown Genasi, born long ago" in text_for("d20", odd, for_gm=True)


def test_a_child_has_no_adult_s_height_and_a_baby_no_adult_s_scores(text_for):
    body = {"sex": "Male", "height_roll": 13, "weight_roll": 4}
    baby, child, adult = (
        text_for("d20", {"name": "Wren", "born": born, **body})
        for born in (Fraction("999.94"), 988, 980)
    )
    assert "Age 3 weeks · Child Human, Male, born 999 d20" in baby
    assert "Scores when grown Str" in child
    assert ("5′11″" in child, "5′11″" in adult) == (False, True)


def test_signs_are_kept_and_zeros_are_not(text_for):
    assert "+25%" in text_for("fullplate", {"name": "Wren", "born": 993})
    assert " 0 " not in text_for("joyous-heroes", {"name": "Hob", "born": 970, "kind": "Grunt"})


def test_every_category_of_a_built_in_game_has_an_emblem_of_its_own():
    for name in built_in():
        stages = stages_of(Engine(load_shipped(name)))
        assert len(set(stages.values())) == len(stages)
        (grown,) = (category for category, stage in stages.items() if stage == GROWN)
        assert grown in ("Adult", "Young Adult", "Adulthood", "Mature")


@pytest.mark.parametrize("theme", ["tome", "modern", "scifi"])
def test_one_poker_card_holds_a_portrait_a_household_and_a_calendar(tmp_path, theme):
    Image.new("RGB", (30, 40), "red").save(tmp_path / "oda.png")
    known = {"look": "Wiry, olive skin, grey hair, a broken nose", "manner": "Hums while thinking"}
    oda = {**ODA, **known, "height_roll": 9, "weight_roll": 4, "own": {"Portrait": "oda.png"}}
    campaign, view = seen(campaign_of("d20", oda, {**ODA, "died": 990}), include=["Portrait"])
    known |= {"title": "Reeve", "birthday": "3 Thaw"}
    view.rows[0].update(known, born_on="3 Thaw 938 TA", died_on=None)
    view.rows[1].update(born_on="3 Thaw 938 TA", died_on="9 Frost 990 TA")
    path = tmp_path / "cards.pdf"
    assert print_characters(campaign, view, path, PrintOptions(theme=theme), tmp_path) == []
    pages = read_pages(path)
    assert_words_are_inside_their_cards(pages)
    living, dead, nobody = (pages[0].text_in(place) for place in poker_places_on_a4()[:3])
    assert all(squeezed(fact) in squeezed(living) for fact in [*known.values(), "938 TA"])
    assert squeezed("9 Frost 990 TA") in squeezed(dead)
    assert nobody == ""


def test_the_gm_s_cards_add_the_secrets_and_say_so(text_for):
    text = text_for("d20", {**ODA, "max_age_roll": 33, "fate": 77, "hidden": True}, for_gm=True)
    assert "Fate: Dies aged 77, of old age" in text
    assert "Maximum age roll: 33" in text
    assert "GM only · Year 1000" in text


@pytest.mark.parametrize(
    ("typed", "fate"),
    [
        ({}, "Dies aged 104, of old age"),  # a year past the maximum, which is 70 and the roll
        ({"fate": 65}, "Dies aged 65, of a"),
        ({"fate": 120}, "Dies aged 120, of old age"),
        ({"died": 1010, "cause": "Hanged"}, "Dies aged 72: Hanged"),
        ({"spared": True}, None),
        ({"died": 990}, None),
    ],
)
def test_the_gm_s_card_gives_one_answer_to_when_and_why_someone_dies(text_for, typed, fate):
    text = text_for("d20", {**ODA, "max_age_roll": 33, **typed}, for_gm=True)
    assert text.count("Dies ") == (1 if fate else 0)
    assert fate is None or fate in text
    assert "Fated" not in text
    assert "Maximum age: 103" not in text


def test_secrets_do_not_change_a_byte_of_the_players_cards(cards_for):
    def printed(roll, fate, *others):
        oda = {**ODA, "max_age_roll": roll, "fate": fate, "own": {"Secrets": f"Owes {roll} crowns"}}
        campaign = campaign_of("d20", oda, *others, seed=f"seed {roll}")
        return cards_for(campaign).read_bytes()

    spy, unborn = {"name": "Spy", "born": 960, "hidden": True}, {"name": "Heir", "born": 1010}
    assert printed(5, 64) == printed(38, 101, spy, unborn)


def test_a_category_that_rests_on_a_secret_is_not_foretold(cards_for, homebrew):
    ruleset = homebrew(
        "categories: {Hale: 0, Cursed: doom}\ninputs: {doom: {secret: yes}}\n"
        "cards: {people: {each: character, show: [doom, next_at]}}"
    ).ruleset
    soon, late = (campaign_of(ruleset, {"name": "Oda", "born": 990, "doom": d}) for d in (11, 90))
    assert cards_for(soon, ".html").read_bytes() == cards_for(late, ".html").read_bytes()
    assert "Next at age: 11" in html_text(cards_for(soon, ".html", for_gm=True))


def test_a_roster_with_nobody_to_show_is_refused(text_for):
    with pytest.raises(SheetgenError, match="--gm"):
        text_for("d20", {**ODA, "hidden": True})
