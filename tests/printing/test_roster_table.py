import pytest

from sheetgen.printing import PrintOptions, print_table
from tests.printing.printouts import Rect, campaign_of, html_text, named, read_pages, seen


@pytest.fixture
def table_for(new_path):
    def table_for(campaign, suffix=".pdf", for_gm=False, **options):
        path, (_, view) = new_path(suffix), seen(campaign, for_gm)
        assert print_table(view, path, PrintOptions(**options)) == []
        return path

    return table_for


def test_every_page_repeats_the_header_and_everyone_is_listed_once_in_order(table_for):
    names = [f"Person{n:02}" for n in range(65)]
    pages = read_pages(table_for(named(*names, ruleset="joyous-heroes")))
    assert len(pages) > 1
    for number, page in enumerate(pages, 1):
        words = [text for text, _ in page.words]
        assert {"Name", "Born", "Category", "Status"} <= set(words)
        assert f"page {number} of {len(pages)}" in page.text
    assert [t for page in pages for t, _ in page.words if t.startswith("Person")] == names


def test_many_long_columns_of_the_gm_s_own_stay_on_the_paper(table_for):
    notes = {f"Heading{n}": f"entry{n} of some length" for n in range(20)}
    notes["Saga"] = " ".join(f"word{n}" for n in range(400))
    campaign = campaign_of("d20", {"name": "Ada", "born": 970, "own": notes})
    pages = read_pages(table_for(campaign, for_gm=True))
    assert pages[0].size == pytest.approx((297, 210), abs=0.2)
    words = [word for page in pages for word in page.words]
    assert all(Rect(5, 5, 292, 205).holds(place) for _, place in words)
    assert {*notes, *" ".join(notes.values()).split()} <= {text for text, _ in words}


@pytest.mark.parametrize("suffix", [".pdf", ".html"])
def test_secrets_do_not_change_a_byte_of_the_players_table(table_for, suffix):
    def printed(roll):
        oda = {"name": "Oda", "born": 940, "max_age_roll": roll, "fate": 60 + roll}
        return table_for(campaign_of("d20", oda), suffix).read_bytes()

    assert printed(5) == printed(38)


def test_the_gm_s_table_has_fates_and_marks_approximate_ages(table_for):
    oda = {"name": "Oda", "born": 960, "fate": 77, "approximate": True}
    text = html_text(table_for(campaign_of("srd5", oda), ".html", for_gm=True))
    assert "Oda Human 960 ~40 Adult Alive 10 10 10 10 10 10 77" in text
    assert "GM only" in text


@pytest.mark.parametrize("theme", ["tome", "modern", "scifi"])
def test_cells_set_as_spaced_lines_stand_where_a_table_s_would(table_for, tmp_path, theme):
    names = ["Li", "Wilhelmina Affleck-Tavy", "Óðinn fifty", "AVATAR Toy 111"]
    people = ({"name": name, "born": 900 + 31 * n, "race": "Elf"} for n, name in enumerate(names))
    campaign = campaign_of("d20", *people)
    (tmp_path / "custom.css").write_text("")  # with any templates, it is a true table
    (lines,), (table,) = (
        read_pages(table_for(campaign, theme=theme, templates=own)) for own in (None, tmp_path)
    )
    for word in ("Elf", "Child", "Alive", "931", "69"):
        spaced, true = ([r.left for t, r in page.words if t == word] for page in (lines, table))
        assert spaced == pytest.approx(true, abs=0.35) != []


def test_an_empty_roster_still_gets_a_page(table_for):
    assert "nobody to list" in html_text(table_for(named(), ".html"))
