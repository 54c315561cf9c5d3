import pytest

from sheetgen.language.values import Dice
from sheetgen.ruleset.load import load_ruleset
from tests.ruleset.drafts import faults, saved, values

BASE = """
title: Base
readings: [First.]
lists: {score: [body, mind]}
settings:
  floor: {default: 1, min: 0}
tables:
  races:
    columns: [adult, old, dice]
    rows:
      Folk: [15, 50, 2d6]
      Giant: [30, 200, 3d10]
  effects:
    empty: 0
    columns: [body, mind]
    rows: {Young: [-2, -2], Old: [-3, 1]}
  luck:
    columns: [bonus]
    rows: {0: 1, 50: 3}
categories:
  Young: 0
  Adult: races[race].adult
  Old: races[race].old
inputs:
  race: {one_of: races}
  <score>: {default: 10}
values:
  <score>_now: {changes: <score>, is: "max(floor, <score> + effects[category].<score>)"}
  fortune: luck[age].bonus
npcs:
  everyone: {race: {Folk: 9, Giant: 1}}
examples:
  - {given: {age: 15}, expect: {category: Adult}}
"""


@pytest.fixture
def extend(tmp_path):
    (tmp_path / "base.yaml").write_text(BASE)
    return lambda text: saved(tmp_path, f"extends: base.yaml\n{text}")


def test_a_changed_cell_leaves_the_rest_of_its_row(extend):
    rows = extend("tables: {races: {giant: {adult: 20}}}").tables["races"].rows
    assert list(rows) == ["Folk", "Giant"]
    assert rows["Giant"] == {"adult": 20, "old": 200, "dice": Dice(3, 10)}


def test_an_added_row_is_a_choice(extend):
    ruleset = extend("tables: {races: {Imp: [2, 9, 1d4]}}")
    assert values(ruleset, race="Imp", age=9)["category"] == "Old"


def test_like_copies_a_row_as_this_file_has_changed_it(extend):
    ruleset = extend("tables: {races: {Giant: {adult: 20}, Ogre: {like: Giant, dice: 1d4}}}")
    assert ruleset.tables["races"].rows["Ogre"] == {"adult": 20, "old": 200, "dice": Dice(1, 4)}


def test_a_misspelt_row_is_not_taken_for_a_new_one(extend):
    (fault,) = faults(extend, "tables: {races: {Gaint: {adult: 20}}}")
    assert "has no old, dice" in fault and 'Did you mean "Giant"?' in fault


def test_a_new_row_may_leave_out_cells_that_have_a_meaning_when_empty(extend):
    assert values(extend("tables: {effects: {Adult: {body: 2}}}"), age=20)["body_now"] == 12


def test_a_removed_row_is_no_choice_and_is_not_drawn(extend):
    ruleset = extend("tables: {races: {Folk: remove}}")
    assert values(ruleset)["race"] == "Giant"
    assert ruleset.npcs.draws["village"]["race"].weights == {"Giant": 1}


def test_a_numbered_row_takes_its_place_among_the_others(extend):
    ruleset = extend("tables: {luck: {20: 2}}")
    assert [values(ruleset, age=age)["fortune"] for age in (19, 20, 50)] == [1, 2, 3]


def test_columns_are_added_and_removed(extend):
    changed = "tables: {races: {columns: {dice: remove, size: Size}, rows: {Folk: [9, 40, 5]}}}"
    assert extend(changed).tables["races"].rows == {
        "Folk": {"adult": 9, "old": 40, "size": 5},
        "Giant": {"adult": 30, "old": 200, "size": None},
    }


def test_a_tables_own_keys_are_not_taken_for_rows(extend):
    assert extend("tables: {races: {help: Ours.}}").tables["races"].help == "Ours."


@pytest.mark.parametrize("yes", ["yes", "true"])
def test_replace_drops_the_inherited_rows(extend, yes):
    ruleset = extend(f"tables: {{races: {{replace: {yes}, Imp: [2, 9, 1d4]}}}}")
    assert list(ruleset.tables["races"].rows) == ["Imp"]


def test_a_changed_setting_keeps_its_bounds(extend):
    ruleset = extend("settings: {floor: 9}")
    assert values(ruleset, age=60)["body_now"] == 9
    assert ruleset.fields["floor"].minimum == 0


def test_values_are_added_changed_and_removed(extend):
    ruleset = extend("values: {fortune: remove, body_now: body * 2, both: body_now + mind_now}")
    found = values(ruleset, age=60)
    assert (found["body_now"], found["mind_now"], found["both"]) == (20, 11, 31)
    assert "fortune" not in found
    assert ruleset.fields["body_now"].changes == "body"


def test_a_category_is_added_after_another(extend):
    ruleset = extend("categories: {Teen: {at: 10, after: Young}, Ancient: 500}")
    assert ruleset.categories == ["Young", "Teen", "Adult", "Old", "Ancient"]
    assert values(ruleset, age=12)["category"] == "Teen"


def test_a_removed_category_takes_its_table_rows_along(extend):
    ruleset = extend("categories: {Old: remove}")
    assert list(ruleset.tables["effects"].rows) == ["Young"]
    assert values(ruleset, age=90)["category"] == "Adult"


def test_readings_add_up_but_title_and_examples_are_the_parents_own(extend):
    ruleset = extend("readings: [Second.]")
    assert (ruleset.readings, ruleset.title, ruleset.examples) == (
        ("First.", "Second."),
        "Mine",
        (),
    )


def test_removing_what_is_not_there_is_a_fault(extend):
    (fault,) = faults(extend, "values: {fortun: remove}")
    assert fault.endswith(':2:10: there is no "fortun" to remove. Did you mean "fortune"?')


def test_a_parent_is_found_beside_the_file_that_names_it(extend, tmp_path):
    extend("settings: {floor: 9}")
    (tmp_path / "deeper").mkdir()
    ruleset = saved(tmp_path / "deeper", "extends: ../mine\nvalues: {low: floor}")
    assert values(ruleset)["low"] == 9


def test_a_fault_in_the_parent_names_the_parents_file(extend):
    messages = faults(extend, "settings: {floor: remove}")
    assert all("base.yaml:" in message and '"floor" is not' in message for message in messages)


def test_an_unknown_parent_gets_a_suggestion(tmp_path):
    (fault,) = faults(saved, tmp_path, "extends: pathfindr")
    assert "mine.yaml:1:1:" in fault and 'Did you mean "pathfinder"?' in fault


def test_extending_a_built_in_does_not_change_it(tmp_path):
    saved(tmp_path, "extends: d20\ntables: {races: {Elf: remove}}")
    assert "Elf" in load_ruleset("d20").tables["races"].rows


@pytest.mark.parametrize("gone", ["Elf", "Half-Elf"])
def test_two_races_have_no_children_of_their_own_once_a_race_is_removed(tmp_path, gone):
    ruleset = saved(tmp_path, f"extends: d20\ntables: {{races: {{{gone}: remove}}}}\nexamples: []")
    assert ("Elf", "Human") not in ruleset.npcs.children
    assert ruleset.npcs.children["Half-Orc", "Human"] == "Half-Orc"


def test_a_misspelt_race_of_children_gets_a_suggestion(extend):
    (fault,) = faults(extend, "npcs: {children: {Folk: {Giant: Gaint}}}")
    assert 'Did you mean "Giant"?' in fault
