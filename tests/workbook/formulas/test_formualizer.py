"""A third program, formualizer, works out our formulas as the engine does.

No difference is excused. Formualizer 0.13 gets ISTEXT over a range wrong, but we use that only in a
message above the Roster, which `compare` does not read.
"""

import re
from zipfile import ZipFile

import formualizer
import pytest

from sheetgen import verbs
from sheetgen.ruleset.load import built_in
from sheetgen.workbook import save
from sheetgen.workbook.read import read_workbook
from sheetgen.workbook.saved_file import SavedFile
from sheetgen.workbook.verify import compare
from tests.campaigns import editing, roster_table, stored_roster
from tests.simulation.households.villages import expecting, households
from tests.workbook.formulas.test_formulas_equal_the_engine import book_of_edge_cases

pytestmark = pytest.mark.usefixtures("few_spare_rows")

WRONG = 999_999
STORED_RESULT = re.compile(r'(<c r="\w+"(?: s="\d+")?)[^>]*>(<f[^>]*/>|<f[^>]*>[^<]*</f>)<v.*?</c>')


def with_wrong_results(path):
    """A copy in which every formula's stored result is wrong, so that none can pass unworked."""
    copy = path.with_name(f"wrong-{path.name}")
    with ZipFile(path) as source, ZipFile(copy, "w") as target:
        for name in source.namelist():
            xml, planted = STORED_RESULT.subn(
                rf"\1>\2<v>{WRONG}</v></c>", source.read(name).decode()
            )
            assert planted == len(re.findall("<f[ >]", xml)) or "worksheets" not in name
            target.writestr(name, xml)
    return copy


def recalculated(path):
    """From a sheet's title to its rows, as formualizer works them out."""
    workbook = formualizer.load_workbook(str(with_wrong_results(path)))
    workbook.evaluate_all()
    file = SavedFile(path)

    def rows(title):
        stored = list(file.rows(title))
        cells = formualizer.RangeAddress(title, 1, 1, len(stored), max(map(len, stored)))
        return iter(workbook.sheet(title).get_values(cells))

    return rows


def assert_equals_the_engine(path, sheets):
    book = read_workbook(path)
    verdict = compare(book, sheets)
    assert verdict.cells > 40 * len(book.placed) > 0
    assert not [str(difference) for difference in verdict.differences[:5]]


@pytest.mark.parametrize("game", built_in())
def test_formualizer_equals_the_engine_at_every_edge(game, tmp_path_factory):
    path = book_of_edge_cases(game, tmp_path_factory.getbasetemp())
    assert_equals_the_engine(path, recalculated(path))


@pytest.fixture(scope="module", params=[None, "gregorian"], ids=["undated", "dated"])
def village(request, tmp_path_factory):
    campaign = households("d20", 12, calendar=request.param, race="Human")
    parent, _ = expecting(campaign)[0]
    campaign = verbs.bestow_title(campaign, "Reeve", parent.id, "eldest")
    save(campaign, path := tmp_path_factory.mktemp("village") / "book.xlsx")
    return path


def test_formualizer_equals_the_engine_in_a_village_with_a_title(village):
    sheets = recalculated(village)
    assert_equals_the_engine(village, sheets)
    assert "Reeve" in [row["Title"] for row in roster_table(sheets("Roster"))]


def test_formualizer_follows_a_typed_year(village, tmp_path):
    typed = tmp_path / "typed.xlsx"
    typed.write_bytes(village.read_bytes())
    with editing(typed) as edit:
        edit.named("campaign_year").value = 1025
    sheets = recalculated(typed)
    assert_equals_the_engine(typed, sheets)
    pairs = zip(stored_roster(village), roster_table(sheets("Roster")), strict=False)
    gains = {
        round(now["Age"] - then["Age"], 6)
        for then, now in pairs
        if then["Status"] == now["Status"] == "Alive"
    }
    assert gains == {25}


def test_the_planted_results_fail_the_comparison_until_they_are_worked_out(village):
    planted = SavedFile(with_wrong_results(village))
    assert roster_table(planted.rows("Roster"))[0]["Age"] == WRONG
    verdict = compare(read_workbook(village), planted.rows)
    assert verdict.wrong == verdict.cells > 0
