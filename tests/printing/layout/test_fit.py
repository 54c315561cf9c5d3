import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from sheetgen.engine.evaluator import Engine
from sheetgen.errors import SheetgenError
from sheetgen.printing import PrintOptions, print_characters, print_deck, print_handout
from sheetgen.printing.layout.blocks import Card, Grid, GridRow, Text
from sheetgen.printing.layout.fit import faces_of
from sheetgen.printing.layout.themes import THEMES
from tests.printing.printouts import (
    BUNDLED,
    Rect,
    assert_words_are_inside_their_cards,
    named,
    poker_places_on_a4,
    read_pages,
    seen,
    squeezed,
)
from tests.ruleset.drafts import load_shipped

WORDS = [f"word{n:03}" for n in range(240)]


def with_table(rows, columns=2):
    names = ", ".join(f"c{column}" for column in range(columns))
    lines = "".join(
        f"      GridRow{row:03}: {[7_000_000 + 1000 * row + column for column in range(columns)]}\n"
        for row in range(rows)
    )
    return f"categories: {{Young: 0}}\ntables:\n  big:\n    columns: [{names}]\n    rows:\n{lines}"


def cells_of(rows, columns=2):
    return {str(7_000_000 + 1000 * row + col) for row in range(rows) for col in range(columns)}


def words_on(pages):
    return {text for page in pages for text, _ in page.words}


@pytest.mark.parametrize("theme", THEMES)
def test_long_cyrillic_and_greek_names_are_whole_and_in_the_bundled_fonts(cards_for, theme):
    names = ["W" * 60, "Ярослава Святославовна", "Ἀλέξανδρος Παπαδόπουλος", " ".join(WORDS[:40])]
    pages = read_pages(cards_for(named(*names), theme=theme))
    assert_words_are_inside_their_cards(pages)
    for name in names:
        assert squeezed(name) in squeezed(pages[0].text)
    assert all(BUNDLED.search(font) for font, _ in pages[0].letters)


@pytest.mark.parametrize(("rows", "columns"), [(40, 2), (3, 30)])
def test_a_table_too_long_or_wide_continues_on_further_cards(homebrew, new_path, rows, columns):
    path = new_path()
    assert print_deck(homebrew(with_table(rows, columns)), {}, path, PrintOptions()) == []
    pages = read_pages(path)
    assert_words_are_inside_their_cards(pages)
    assert cells_of(rows, columns) <= words_on(pages)
    cards = [page.text_in(place) for page in pages for place in poker_places_on_a4()]
    parts = [card for card in cards if card.startswith("Big")]
    assert len(parts) > 1
    for number, card in enumerate(parts, 1):
        assert "Name" in card
        assert card.endswith(f"{number} of {len(parts)}")


def test_a_cell_longer_than_a_card_loses_no_word(homebrew, new_path):
    engine = homebrew(
        f"categories: {{Young: 0}}\n"
        f"tables: {{lore: {{columns: [tale], rows: {{Saga: [{' '.join(WORDS)}]}}}}}}"
    )
    path = new_path()
    print_deck(engine, {}, path, PrintOptions())
    pages = read_pages(path)
    assert_words_are_inside_their_cards(pages)
    assert set(WORDS) <= words_on(pages)


def test_a_handout_runs_on_to_more_pages_and_loses_nothing(homebrew, new_path):
    rule = f"rules: {{saga: {{title: Saga, text: [{' '.join(WORDS)}]}}}}"
    path = new_path()
    print_handout(homebrew(with_table(70) + rule), {}, path, PrintOptions())
    pages = read_pages(path)
    assert cells_of(70) | set(WORDS) <= words_on(pages)
    assert all(place.bottom < 297 - 5 for page in pages for _, place in page.words)


def test_larger_type_from_a_stylesheet_takes_more_cards_instead_of_being_cut(
    homebrew, new_path, tmp_path
):
    (tmp_path / "custom.css").write_text("td { font-size: 12pt; line-height: 15pt }")
    path = new_path()
    assert print_deck(homebrew(with_table(20)), {}, path, PrintOptions(templates=tmp_path)) == []
    pages = read_pages(path)
    assert_words_are_inside_their_cards(pages)
    assert cells_of(20) <= words_on(pages)


def test_type_that_no_card_can_hold_is_refused(cards_for, tmp_path):
    (tmp_path / "custom.css").write_text(".banner { height: 100mm }")
    with pytest.raises(SheetgenError, match='"Ada" does not fit'):
        cards_for(named("Ada"), templates=tmp_path)


@pytest.mark.parametrize("suffix", [".pdf", ".html"])
def test_a_character_that_no_font_has_gets_a_warning(new_path, suffix):
    campaign, path = named("Ada \U0001e7e0"), new_path(suffix)
    (warning,) = print_characters(*seen(campaign), path, PrintOptions())
    assert "U+1E7E0" in warning
    if suffix == ".pdf":
        assert "Ada ?" in read_pages(path)[0].text


@pytest.mark.parametrize(
    ("theme", "width", "height"), [("tome", 44, 68), ("scifi", 57, 89), ("modern", 88, 63)]
)
def test_nothing_is_clipped_or_under_7_points_at_any_size(
    new_path, deck_text, theme, width, height
):
    path, engine = new_path(), Engine(load_shipped("joyous-heroes"))
    options = PrintOptions(theme=theme, size=f"{width}x{height}", one_per_page=True, sides="duplex")
    assert print_deck(engine, {}, path, options) == []
    pages = read_pages(path)
    for page in pages:
        assert all(Rect(2, 2, width - 2, height - 2).holds(place) for _, place in page.words)
        assert min(size for _, size in page.letters) >= 7
    printed = squeezed("".join(page.text for page in pages))
    assert [
        word for word in deck_text("joyous-heroes").split()[14:] if squeezed(word) not in printed
    ] == []


def test_line_breaks_and_tabs_in_a_name_are_spaces(cards_for):
    assert "Ada the Bold" in PdfReader(cards_for(named("Ada\nthe\tBold"))).pages[0].extract_text()


texts = st.lists(st.text("aW1", min_size=1, max_size=70), min_size=1, max_size=40).map(" ".join)
grids = st.lists(st.tuples(texts, texts).map(GridRow), min_size=1, max_size=4).map(
    lambda rows: Grid(tuple(rows), ("left", "left"))
)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(texts.map(Text) | grids, max_size=4), st.floats(1, 40))
def test_however_little_room_there_is_every_letter_is_kept_in_order(blocks, height):
    def columns_of(blocks):
        rows = [
            cells
            for block in blocks
            for cells in (
                [(block.text, "")] if isinstance(block, Text) else [r.cells for r in block.rows]
            )
        ]
        return ["".join(cells[column] for cells in rows) for column in (0, 1)]

    faces = faces_of(Card("Title", "rules", "Rules", tuple(blocks)), 19.5, height, THEMES["tome"])
    assert columns_of(block for face in faces for block in face.blocks) == columns_of(blocks)
