import pytest

from sheetgen.engine.checks import example_faults, order_faults
from sheetgen.ruleset.builder import RESERVED
from sheetgen.ruleset.entries import read_entries
from sheetgen.workbook.rows.campaign_rows import CampaignRows
from sheetgen.world.person_fields import TRAIT_FIELDS, YIELDING
from sheetgen.world.rules import Rules
from tests.ruleset.drafts import draft, faults, load_shipped, saved

RACES = "tables: {races: {columns: [old], rows: {Folk: [50]}}}\ninputs: {race: {one_of: races}}\n"


def test_a_race_defined_twice_names_both_lines():
    text = """
        tables:
          races:
            columns: [old]
            rows:
              Elf: [200]
              Orc: [30]
              Elf: [90]
        """
    assert faults(draft, text) == [
        'draft.yaml:7:7: "Elf" is defined twice, on lines 5 and 7. Remove one.'
    ]


def test_one_run_reports_every_fault_in_the_files_order():
    text = """
        titel: Mine
        tables:
          races:
            columns: [adult, old]
            rows:
              Folk: [15, 50]
              Imp: [2]
              Ogre: [9, 4O]
              Folk: [15, 51]
        inputs:
          race: {one_of: races, secert: yes}
          luck: {type: hole}
          grit: {default: 1, format: singed}
        values:
          fine: luck + grit
          a: races[race].olde
          b: grit + "x" * 2
          dies_at: age + 1
        checks:
          c: {if: grit < 0}
        events:
          curse:
            let: {x: roll(d6) + gritt}
            steps:
              - {set: {grit: x, rase: Imp}}
              - {say: "{rase}"}
        npcs:
          everyone: {race: {Impp: 1}, grit: rol(d6)}
        examples:
          - {given: {aeg: 1}, expect: {}}
        """
    expected = [
        ("1:1", 'Did you mean "title"?'),
        ("7:7", "has 1 cells"),
        ("8:17", '"4O" must be a number'),
        ("9:7", "defined twice"),
        ("11:25", 'Did you mean "secret"?'),
        ("12:10", "'whole'"),
        ("13:22", "'signed'"),
        ("16:3", 'Did you mean "old"?'),
        ("17:3", "must be a number, but it is text"),
        ("18:3", "cannot depend on age"),
        ("20:3", "needs `say`"),
        ("23:11", 'Did you mean "grit"?'),
        ("25:25", 'Did you mean "race"?'),
        ("26:10", 'Did you mean "race"?'),
        ("28:14", 'Did you mean "Imp"?'),
        ("28:31", 'Did you mean "roll"?'),
        ("30:6", 'Did you mean "age"?'),
    ]
    messages = faults(draft, text)
    assert [message.split(": ")[0] for message in messages] == [
        f"draft.yaml:{place}" for place, _ in expected
    ]
    for message, (_, words) in zip(messages, expected, strict=True):
        assert words in message


def test_a_slip_in_a_line_that_a_list_repeats_is_reported_once():
    (fault,) = faults(draft, "lists: {s: [a, b, c]}\nvalues: {<s>_now: agee}")
    assert fault.startswith("draft.yaml:2:10:")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("values: {a: b, b: a}", "a needs b needs a"),
        ("values: {a: 1 +}", "cannot be read"),
        ("values: {a: 'IF(age > 1, 2, 3)'}", "a if test else b"),
        ("values: {a: age ^ 2}", "x ** 2"),
        ("values: {a: age / 0}", "divides by zero"),
        ("values: {a: age == blank}", "blank(x)"),
        ("values: {a: 'category > \"Old\"'}", "use rank()"),
        ("values: {a: 'category == \"Odl\"'}", 'Did you mean "Old"?'),
        ("values: {a: '1 if age else 2'}", "must be yes or no"),
        ("values: {a: '1 if age > 1 else \"x\"'}", "mixes a number with text"),
        ("values: {a: roll(d6)}", "only in events and npcs"),
        ("values: {a: 2d6 / 2}", "dice can only be added"),
        ("values: {a: so_far(age)}", "look-up by category"),
        ("values: {a: 'floor(1, 2)'}", "takes 1 argument"),
        ("values: {a: {is: 1, changes: b}}", "is not an input"),
        ("values: {Max Age: 1}", "cannot be a name"),
        ("values: {d20: 1}", "cannot be a name"),
        ("values: {born: 1}", "sheetgen uses itself"),
        ("values: {a: 1}\ninputs: {a: 1}", "already in inputs"),
        ("values: {a: Hello}", '"double quotes"'),
        ("categories: {A: 0, B: next_at}", "next_at needs next_at"),
        ("inputs: {dies_at: {type: text}}", "number of years"),
        ("inputs: {a: {min: 5, max: 1}}", "Swap them"),
        ("inputs: {a: {type: whole, default: 0.5}}", "a whole number"),
        ("settings: {a: age}", "cannot depend on an input"),
        ("inputs: {a: {default: 0, min: 1}}", "1 or more"),
        ("inputs: {a: {one_of: [Red, Blue], default: Bleu}}", 'Did you mean "Blue"?'),
        ("inputs: {a: {one_of: [Red, red]}}", "repeats"),
        ("inputs: {a: {one_of: {Red: 1}}}", "a table's name, or a list"),
        ("categories: {Young: 0, Old: age + 1}", "cannot depend on age"),
        ("categories: {Young: 0, 'Old?': 1}", "wildcards"),
        ("tables: {t: {columns: [a], rows: {5: 1, 2: 1}}}", "must rise"),
        ("tables: {t: {columns: [a], rows: {low: 1}}}\nvalues: {a: 't[age].a'}", "5 or less, 6-8"),
        ("tables: {t: {columns: [a], rows: {Odl: 1}}}\nvalues: {a: 't[category].a'}", '"Old"?'),
        (RACES + "values: {a: races}", "races[row].column"),
        (RACES + "group_by: rase", 'Did you mean "race"?'),
        ("events: {e: {every: 1, steps: []}}", "needs `at`"),
        ("events: {e: {at: 1, every: 0, steps: []}}", "above 0"),
        ("events: {e: {entering: Odl, steps: []}}", 'Did you mean "Old"?'),
        ("events: {e: {steps: [{set: {age: 1}}]}}", "follows the calendar"),
        ("lists: {s: {a: {x: 1}}}\nvalues: {<s>: <s.y>}", 'has no "y"'),
        ("values:\n  a: 1\n   b: 2", "Check the indentation"),
    ],
)
def test_a_fault_gives_its_place_and_the_way_out(text, words):
    (fault,) = faults(draft, text)
    file, line, column, message = fault.split(":", 3)
    assert file == "draft.yaml" and 1 <= int(line) <= text.count("\n") + 1 and int(column) > 0
    assert words in message


def test_no_ruleset_may_take_a_name_that_the_roster_adds():
    rows = CampaignRows(Rules(draft("")), "1", 0)
    added = rows.dated_ruleset.fields.keys() - rows.ruleset.fields.keys()
    giving_way = {*YIELDING, *TRAIT_FIELDS}
    assert {name for name in added if not name.startswith("_")} <= RESERVED | giving_way


def test_categories_out_of_order_blame_the_house_rules_cell(tmp_path):
    ruleset = saved(tmp_path, "extends: d20\ntables:\n  races:\n    Elf: {old: 90}")
    assert order_faults(ruleset) == [
        f"{tmp_path / 'mine.yaml'}:4:11: races.Elf.old is 90, but Middle Age starts at 175. "
        "Categories must start in order."
    ]


def test_disorder_is_seen_across_a_skipped_category():
    (fault,) = order_faults(draft("categories: {A: 9, B: blank, C: 5}"))
    assert fault.startswith("draft.yaml:1:30: C starts at 5, but A starts at 9.")


def test_an_example_that_fails_gives_both_values_exactly():
    text = """
        settings: {parts: 2}
        values: {share: age / parts}
        examples:
          - {given: {age: 1}, expect: {share: 0.5}}
          - {given: {age: 1, parts: 3}, expect: {share: 0.33}}
          - {given: {age: old}, expect: {share: 1}}
        """
    wrong, unreadable = example_faults(draft(text))
    assert wrong.startswith("draft.yaml:5:5: the example expects share to be 0.33, but it is 1/3.")
    assert unreadable.startswith('draft.yaml:6:5: age: "old" is not a number.')


def test_entries_are_found_by_label_or_alias_whatever_their_case():
    entries = {"Species": "half elf", "Adult Str": "12", "ROUNDING": "up", "timeless": "Yes"}
    assert read_entries(load_shipped("fullplate"), entries) == (
        {"rounding": "Up"},
        {"race": "Half-Elf", "str": 12, "timeless": True},
    )


def test_a_misspelt_entry_gets_a_suggestion():
    d20 = load_shipped("d20")
    assert 'Did you mean "Half-Elf"?' in faults(read_entries, d20, {"race": "Hlaf-Elf"})[0]
    assert 'Did you mean "race"?' in faults(read_entries, d20, {"rase": "Elf"})[0]
