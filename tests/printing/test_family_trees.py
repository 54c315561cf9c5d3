from itertools import combinations

import pytest

from sheetgen import verbs
from sheetgen.printing import PrintOptions, print_trees
from sheetgen.printing.family_trees import drawn_trees
from sheetgen.printing.layout.themes import THEMES
from sheetgen.printing.paper_sizes import Size
from sheetgen.story.cast import cast_of
from tests.campaigns import village
from tests.printing.printouts import Rect, read_pages, squeezed
from tests.story.harrows import harrows, person

AREA = Size(269, 182)


def drawn(campaign):
    return drawn_trees(cast_of(campaign), AREA, THEMES["tome"])


def rect_of(box):
    return Rect(box.left, box.top, box.left + box.width, box.top + box.height)


def overlap(one, other, hair=0.01):
    across = one.left + hair < other.right and other.left + hair < one.right
    return across and one.top + hair < other.bottom and other.top + hair < one.bottom


def as_rect(stroke):
    (left, right), (top, bottom) = sorted(stroke[::2]), sorted(stroke[1::2])
    return Rect(left, top, right, bottom)


def joined_by_lines(pedigree):
    """Follow the strokes as an eye would, and give each set of people whom they join."""
    groups = []
    for stroke in map(as_rect, pedigree.strokes):
        met = [g for g in groups if any(overlap(stroke, other, -0.01) for other in g)]
        groups = [g for g in groups if g not in met]
        groups.append([stroke, *(other for group in met for other in group)])
    return [
        {
            box.entry.line.person
            for box in pedigree.boxes
            if any(overlap(rect_of(box), stroke, -0.01) for stroke in group)
        }
        for group in groups
    ]


@pytest.fixture(scope="module")
def two_centuries():
    return verbs.advance(village("d20", 50, kind="households"), 200)


def test_generations_are_rows_and_couples_stand_side_by_side():
    tree, *_ = drawn(harrows())
    at = {box.entry.name.split()[0]: box for box in tree.pedigree.boxes}
    assert at["Edric"].top == at["Maud"].top < at["Piers"].top == at["Isolde"].top < at["Alys"].top
    assert at["Alys"].top == at["Wat"].top == at["Nan"].top
    assert at["Alys"].left < at["Wat"].left < at["Nan"].left
    assert 0 < at["Maud"].left - rect_of(at["Edric"]).right < 2


def test_lines_join_each_child_to_their_own_parents_and_nothing_overlaps(two_centuries):
    trees, people = drawn(two_centuries), cast_of(two_centuries).people
    assert any("A branch of tree" in one.tree.about for one in trees)
    shown = set()
    for _, pedigree, _ in trees:
        rects = list(map(rect_of, pedigree.boxes))
        assert not any(overlap(one, other) for one, other in combinations(rects, 2))
        assert not any(overlap(as_rect(line), r) for line in pedigree.strokes for r in rects)
        groups = joined_by_lines(pedigree)
        for line in (box.entry.line for box in pedigree.boxes):
            shown.add(line.person)
            if line.depth and not line.is_spouse:
                parents = set(people[line.person].parents)
                family = parents | {id for id in people if set(people[id].parents) == parents}
                assert any(line.person in one and one <= family and one & parents for one in groups)
    assert shown >= {id for id, life in people.items() if life.parents or life.marriages}


def test_someone_stands_again_beside_a_third_spouse():
    wives = [person(f"Wife {number}", "Female", 1280, 1301 + number) for number in range(3)]
    spouses = "; ".join(f"Wife {number} (m. {1300 + number})" for number in range(3))
    child = person("Kit", "Male", 1303, father="Hob", mother="Wife 2")
    trees = drawn(harrows(person("Hob", "Male", 1270, spouse=spouses), *wives, child))
    (pedigree,) = (one.pedigree for one in trees if one.tree.entries[0].name == "Hob")
    top_row = sorted((box for box in pedigree.boxes if not box.top), key=lambda box: box.left)
    assert [box.entry.name for box in top_row] == ["Wife 0", "Hob", "Wife 1", "Hob", "Wife 2"]
    assert {9, 12, 13} in joined_by_lines(pedigree)


def test_a_family_that_fits_no_page_is_a_list():
    wives = "; ".join(f"Wife {number} (m. {1300 + number})" for number in range(25))
    others = [person(f"Wife {number}", "Female", 1280, 1301 + number) for number in range(25)]
    trees = drawn(harrows(person("Bluebeard", "Male", 1270, spouse=wives), *others))
    assert [one.tree.entries[0].name for one in trees if not one.pedigree] == ["Bluebeard"]


@pytest.mark.parametrize(("theme", "paper"), [("scifi", "letter"), ("tome", "a4")])
def test_nothing_is_clipped(tmp_path, theme, paper):
    long_name = "Maximiliana Wolfeschlegelsteinhausenbergerdorff of the Seven Towers"
    children = [person(f"Tot {n}", "Male", 1366, mother="Alys Harrow") for n in range(30)]
    cast = cast_of(harrows(person(long_name, "Female", 1370, father="Wat Harrow"), *children))
    options = PrintOptions(theme=theme, paper=paper)
    _, warnings = print_trees(cast, tmp_path / "t.pdf", options, title="Trees", about="Now")
    pages = read_pages(tmp_path / "t.pdf")
    assert not warnings and "Edric" in pages[0].text
    for page in pages:
        inside = Rect(13, 10, page.size[0] - 13, page.size[1] - 9)
        assert all(inside.holds(place) for _, place in page.words)
    text = squeezed("".join(page.text for page in pages))
    assert all(squeezed(life.name) in text for life in cast.people.values())
