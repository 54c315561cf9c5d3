import re
from collections import Counter
from fractions import Fraction

import pytest
from pypdf import PdfReader

from sheetgen.engine.evaluator import Engine
from sheetgen.language.bands import LAST, as_printed
from sheetgen.language.values import Dice
from sheetgen.printing import PrintOptions, print_deck, print_handout, print_screen
from sheetgen.printing.rules.deck import loose_ends
from sheetgen.ruleset.load import built_in
from tests.printing.printouts import (
    BUNDLED,
    Rect,
    assert_words_are_inside_their_cards,
    html_text,
    read_pages,
    squeezed,
)
from tests.ruleset.drafts import load_shipped

FIGURE = re.compile(
    r"""(?P<dice>\d+d\d+(?:[+−]\d+)?)|(?P<feet>\d+)′(?:(?P<inches>\d+)″)?"""
    r"|(?P<minus>−)?(?:×(?P<whole>\d+) (?=\d+/))?(?P<number>\d+(?:[/.]\d+)?)"
)


def figures_in(text):
    for sign, typed in {"¼": " 1/4", "½": " 1/2", "¾": " 3/4", ",000": "000"}.items():
        text = text.replace(sign, typed)
    for found in FIGURE.finditer(text):
        if found["dice"]:
            yield found["dice"].replace("−", "-")
        elif found["feet"]:
            yield 12 * int(found["feet"]) + int(found["inches"] or 0)
        else:
            size = int(found["whole"] or 0) + Fraction(found["number"])
            yield -size if found["minus"] else size


def figures_of(ruleset, table, row):
    """Less what is printed as a dash for no change, or not at all."""
    specs = ruleset.printed_tables
    joined = any(spec.join and table.name in (name, *spec.join) for name, spec in specs.items())
    own = specs[table.name].columns if table.name in specs else {}
    for name, cell in row.items():
        if (joined and cell == table.columns[name].empty) or (name in own and own[name].hidden):
            continue
        if isinstance(cell, Dice):
            yield str(cell) if cell.number else cell.plus
        elif type(cell) in (int, Fraction):
            yield cell


def assert_pages_are_evenly_filled(path):
    """Both sides of each page run into its last quarter, and nothing runs into the margin."""
    for page in read_pages(path):
        width, height = page.size
        above_footer = [place for _, place in page.words if place.top < height - 13.5]
        assert all(Rect(13, 10, width - 13, height - 13.5).holds(r) for r in above_footer)
        left = max(place.bottom for place in above_footer if place.left < width * 0.2)
        right = max(place.bottom for place in above_footer if place.right > width * 0.8)
        assert min(left, right) > height * 0.75


@pytest.mark.parametrize("name", built_in())
def test_a_tagged_handout_of_two_pages_at_most_holds_every_rule_and_number(name, new_path):
    ruleset, path = load_shipped(name), new_path()
    assert print_handout(Engine(ruleset), {}, path, PrintOptions(paper="letter")) == []
    reader = PdfReader(path)
    assert len(reader.pages) <= 2
    assert reader.root_object["/MarkInfo"]["/Marked"].value
    assert reader.root_object["/StructTreeRoot"]["/K"]

    assert_pages_are_evenly_filled(path)
    text = "\n".join(page.extract_text() for page in reader.pages)
    for table in (as_printed(t) if LAST in t.columns else t for t in ruleset.rule_tables):
        for key, row in table.rows.items():
            # The figures must follow the row's name, not merely be somewhere on the page.
            spec = ruleset.printed_tables.get(table.name)
            printed = spec.names.get(key, key) if spec else key
            pattern = re.escape(printed).replace(r"\-", "[-−]")
            after_name = re.findall(f"(?={pattern}(.*))", text)
            wanted = Counter(figures_of(ruleset, table, row))
            assert any(wanted <= Counter(figures_in(line)) for line in after_name) or not wanted, (
                table.name,
                key,
            )
    prose = [*ruleset.readings, *(source.url for source in ruleset.sources)]
    prose += [paragraph for rule in ruleset.rules.values() for paragraph in rule.text]
    letters = squeezed(text)
    for paragraph in prose:
        for piece in re.split(r"\{\w+\}", paragraph):
            assert squeezed(piece) in letters


@pytest.mark.parametrize("name", built_in())
def test_a_deck_has_every_category_and_rule(name, deck_text):
    ruleset, text = load_shipped(name), deck_text(name)
    assert loose_ends(ruleset) == []
    for category in ruleset.categories:
        assert re.search(rf"{category} \d", text)
    for rule in ruleset.rules.values():
        assert rule.title in text


def test_a_deck_is_legible_inside_its_cards_and_a_browser_gets_the_same_ones(new_path, deck_text):
    engine, pdf = Engine(load_shipped("fullplate")), new_path()
    assert print_deck(engine, {}, pdf, PrintOptions()) == []
    pages = read_pages(pdf)
    assert_words_are_inside_their_cards(pages)
    letters = {letter for page in pages for letter in page.letters}
    assert all(BUNDLED.search(font) and size >= 7 for font, size in letters)
    for page in PdfReader(pdf).pages:
        for font in page["/Resources"]["/Font"].values():
            assert "/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"]

    def footers(text):
        return re.findall(r"fullplate·(?:deck|lifespan|category|rules)(?:·\dof\d)?", squeezed(text))

    assert footers("".join(page.text for page in pages)) == footers(deck_text("fullplate")) != []


def test_side_columns_beside_tall_tables_are_shared_among_the_pages(new_path):
    print_screen(Engine(load_shipped("pathfinder")), {}, path := new_path(), PrintOptions())
    pages = read_pages(path)
    assert len(pages) == 2
    for page in pages:
        assert max(place.bottom for _, place in page.words if place.left > 240) > 210 * 0.6


def test_the_screen_is_landscape_and_leaves_out_what_is_not_for_play(new_path):
    path = new_path()
    assert print_screen(Engine(load_shipped("d20")), {}, path, PrintOptions()) == []
    (panel,) = read_pages(path)
    assert panel.size == pytest.approx((297, 210), abs=0.2)
    assert "MAXIMUM AGE" in panel.text
    assert "OUR READINGS" not in panel.text
    assert_pages_are_evenly_filled(path)
    assert min(size for _, size in panel.letters) >= 7


# As the sources have them.
FAITHFUL = {
    "fullplate": [
        "Child −2 −1 ×3/4 −1 ×2/3 +25% – ×1/2 ×1/2 ×1/2 ×1/2 ×1/2 ×1/2",
        "Old Aged −1 −1 ×3/4 – ×3/4 – – −3 −1 −2 +1 +2 –",
        "Our reading: the save is 14 or more",
    ],
    "cphera": [
        "Play Age 2–4 −6 −4 −4 −4 −4 2 2 2 4 Yes",
        "Ancient 80+ −6 −6 −6 −6 +3 +3 +3 +3 By class",
    ],
    "yagura": [
        "1 larger −1 +1d6 +2 +4",
        "Worn Out Fortitude saves against fatigue or exhaustion −2",
        "3–5 sizes smaller Attack from inside",
        "Small 2′–4′ 8–60 lb",
        "Our reading: barbarians, rogues and sorcerers are Simple",
    ],
    "joyous-heroes": ["Battle-Hardened +1d3+2", "Our reading: a character is infirm at 60"],
}


@pytest.mark.parametrize("name", FAITHFUL)
def test_a_handout_keeps_signs_bands_and_whole_tables_and_marks_what_is_ours(name, new_path):
    path = new_path(".html")
    print_handout(Engine(load_shipped(name)), {}, path, PrintOptions())
    text = html_text(path)
    assert [passage for passage in FAITHFUL[name] if passage not in text] == []
    assert not re.search(r"Type the|Change them|left blank|generated|\bsetting\b", text)
