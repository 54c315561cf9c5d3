"""Amounts that are dealt out, steps that go on until something holds, and shared steps."""

from collections import Counter
from itertools import permutations

import pytest

from sheetgen.engine.evaluator import Engine
from sheetgen.engine.events import Events
from sheetgen.printing.rules.event_words import event_in_words
from sheetgen.printing.rules.field_words import values_in_words
from tests.campaigns import village
from tests.ruleset.drafts import draft, faults, load_shipped, values

SCORES = "lists: {s: [a, b, c]}\ninputs: {<s>: {default: 10, min: 0}}\n"


def outcomes(text, times=1, given=None, **inputs):
    """Apply the event `e` under so many keys, and give the three scores after each."""
    ruleset = draft(SCORES + text)
    events = Events(Engine(ruleset))
    found = (
        events.apply(ruleset.events["e"], inputs, 30, str(n), given or {}) for n in range(times)
    )
    return [tuple(values(ruleset, **outcome.after)[name] for name in "abc") for outcome in found]


def test_each_amount_of_a_list_goes_to_another_input_at_random():
    found = Counter(outcomes("events: {e: {steps: [{change: {<s>: [-3, -1]}}]}}", 300))
    assert set(found) == set(permutations([7, 9, 10]))
    assert min(found.values()) > 30


def test_an_amount_passes_over_an_input_that_is_at_its_limit():
    found = outcomes("events: {e: {steps: [{change: {<s>: [-2, -1, 0]}}]}}", 30, a=0)
    assert set(found) == {(0, 8, 9), (0, 9, 8)}


def test_amounts_are_dealt_anew_each_time():
    found = outcomes("events: {e: {steps: [{repeat: 2, change: {<s>: [-1, -1, -1]}}]}}")
    assert found == [(8, 8, 8)]


def test_a_step_is_taken_until_its_roll_comes_up():
    text = "events: {e: {steps: [{let: {die: d4}, change: {a: 1}, until: die == 4}]}}"
    times = [a - 10 for a, _, _ in outcomes(text, 600)]
    assert (min(times), sum(times) / 600) == (1, pytest.approx(4, abs=0.4))


@pytest.mark.parametrize(("step", "a"), [("until: a >= 13", 13), ("until: a > 99, repeat: 5", 15)])
def test_until_sees_the_change_and_repeat_is_its_limit(step, a):
    assert outcomes(f"events: {{e: {{steps: [{{change: {{a: 1}}, {step}}}]}}}}") == [(a, 10, 10)]


def test_a_step_that_never_ends_is_stopped():
    assert "until" in faults(outcomes, "events: {e: {steps: [{until: a < 0}]}}")[0]


SHARED = """
events:
  hurt:
    asks: {much: {default: 1}}
    let: {die: 5}
    steps: [{change: {a: -much * die}}]
  e:
    let: {die: 2}
    steps:
      - {do: hurt}
      - {let: {much: -2}, do: hurt}
      - {change: {b: die}}
"""


def test_an_event_does_anothers_steps_and_keeps_its_own_names():
    assert outcomes(SHARED) == [(15, 12, 10)]


@pytest.mark.parametrize(
    ("events", "words"),
    [
        ("e: {steps: [{do: f}]}, f: {steps: [{do: e}]}", "e does f does e"),
        ("e: {steps: [{do: hurts}]}, hurt: {steps: []}", 'Did you mean "hurt"?'),
        ("e: {steps: [{do: f}]}, f: {asks: {n: {}}, steps: []}", "Give it under this step's `let`"),
        ("e: {steps: [{change: {a: [1, 2]}}]}", "deals 2 amounts among 1"),
        ("e: {steps: [{choose: 1, change: {<s>: [1]}}]}", "Remove `choose`"),
        ("e: {at: 0, steps: []}", "at: creation"),
        ("e: {at: creation, every: 1, steps: []}", "only `let` and `steps`"),
    ],
)
def test_a_misused_step_is_a_fault(events, words):
    assert any(words in fault for fault in faults(draft, f"{SCORES}events: {{{events}}}"))


def test_an_event_at_creation_happens_once_and_leaves_no_history():
    campaign = village("careers", 60, age=30)
    assert {person.entries["voyages"] for person in campaign.people} == {1, 2, 3, 4, 5, 6}
    assert all(campaign.biography(p.id).recorded_entries == p.entries for p in campaign.people)


def test_the_new_steps_are_put_into_words():
    ruleset = load_shipped("careers")
    service, wear = (
        " ".join(event_in_words(ruleset, ruleset.events[n])) for n in ("service", "wear")
    )
    assert service.startswith("Once, when the character is made.")
    assert "Repeat until Die is 1 or" in service
    assert "Pick another of Arm, Eye and Lung at random. It falls by 1" in wear


def test_a_value_that_only_repeats_a_printed_cell_gets_no_line():
    ruleset = draft("""
        tables: {ages: {columns: [size], rows: {Young: 1, Adult: 2}}}
        values: {size: "ages[category].size", reach: size * 2}
    """)
    assert list(values_in_words(ruleset)) == ["Reach: Size × 2."]


LIMITED = """
    lists: {s: [a, b, c]}
    inputs:
      <s>: 10
      <s>_lost: {share_of: 9, max: <s> - 1}
"""


@pytest.mark.parametrize(
    ("given", "shares"),
    [
        ({}, [3, 3, 3]),
        ({"a": 2}, [1, 4, 4]),
        ({"c": 2, "b": 3}, [6, 2, 1]),
        ({"c": 2, "b_lost": 0}, [8, 0, 1]),
        ({"a": 1, "b": 1, "c": 2}, [0, 0, 1]),
    ],
)
def test_points_are_spread_within_limits_that_are_formulas(given, shares):
    found = values(draft(LIMITED), **given)
    assert [found[f"{name}_lost"] for name in "abc"] == shares


def test_an_entry_past_such_a_limit_is_told_what_it_comes_to():
    problem = values(draft(LIMITED), a=4, a_lost=4)["problem"]
    assert problem == "A lost must be a whole number, 0 or more, and at most 3."


def test_a_change_stops_at_a_limit_that_is_a_formula():
    ruleset = draft(
        "inputs: {cap: 5, n: {default: 0, max: cap}}\nevents: {e: {steps: [{change: {n: 9}}]}}"
    )
    outcome = Events(Engine(ruleset)).apply(ruleset.events["e"], {"cap": 7}, 30, "key", {})
    assert outcome.changes == {"n": 7}
