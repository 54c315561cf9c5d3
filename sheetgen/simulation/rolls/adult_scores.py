"""Working back from today's score to the adult score that aging turns into it."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from math import ceil
from typing import NamedTuple

from sheetgen.engine.evaluator import Engine, Inputs
from sheetgen.language import dice
from sheetgen.language.fields import FAULT, Field
from sheetgen.language.values import Number, Value, display, parse_number
from sheetgen.simulation.rolls.completer import distance

# The search covers what aging may have added or taken, and a share as small as a twentieth.
_WIDEST_CHANGE = 50
_SMALLEST_SHARE = 20
_MOST_TRIED = 2_000
_WAITING = re.compile(r"(?P<score>.+) (?:today|at age (?P<age>.+))")


class Fitted(NamedTuple):
    adult: Number
    gives: Number | None  # today's score with it; None where a problem leaves that blank


class ScoreSolver:
    def __init__(self, engine: Engine, now: Field) -> None:
        assert now.changes
        ruleset = engine.ruleset
        self.adult = adult = ruleset.fields[now.changes]
        self._now = engine.compile([now.ref])
        self._soundness = engine.compile_fields(["category", FAULT])
        ends = [dice.lowest(adult.dice), dice.highest(adult.dice)] if adult.dice else []
        # All else that the score rests on. Most people in one category share it, and the answer.
        unmoved = set(ruleset.fields) - ruleset.following([adult.name])
        beside = [name for name in ruleset.needed([now.ref], stop_at=unmoved) if name in unmoved]
        self._usual = engine.compile([adult.default, *ends])
        self._beside = engine.compile_fields(beside)
        self._solved: dict[tuple[Value, ...], Fitted] = {}

    def now(self, state: Inputs) -> Number | None:
        score: Number | None = self._now(state)[0]
        return score

    def has_no_score(self, state: Inputs) -> bool:
        """Tell whether the rules give them none, as with a baby, though nothing is wrong."""
        category, fault = self._soundness(state)
        return category is not None and not fault and self.now(state) is None

    def solve(self, state: Inputs, wanted: Number) -> Fitted:
        """Find the most typical of the adult scores that come closest."""
        case = (wanted, *self._beside(state))
        if case not in self._solved:
            self._solved[case] = self._search(state, wanted)
        return self._solved[case]

    def _search(self, state: Inputs, wanted: Number) -> Fitted:
        default, *ends = self._usual(state)
        typical = Fraction(sum(ends), 2) if ends and None not in ends else wanted
        typical = typical if default is None else default
        misses = []
        for adult in sorted(_candidates(wanted), key=lambda n: (distance(n, typical), n)):
            gives = self.now({**state, self.adult.name: adult})
            if gives == wanted:
                return Fitted(adult, gives)
            if gives is not None:
                misses.append((adult, gives))
        if not misses:
            return Fitted(wanted, None)
        return Fitted(*min(misses, key=lambda miss: distance(miss[1], wanted)))


def waiting_score(score: Number, age: Number | None) -> str:
    """Write the stand-in for an adult score in a faulty row. A number would be aged twice."""
    return f"{display(score)} today" if age is None else f"{display(score)} at age {display(age)}"


class WaitingScores:
    """Works back the scores that waited for the GM to mend a row."""

    def __init__(self, engine: Engine) -> None:
        scores = {field.changes: field for field in engine.ruleset.fields.values() if field.changes}
        self._names = list(scores)
        self._solver = cache(lambda name: ScoreSolver(engine, scores[name]))

    def solved(self, entries: Inputs, age_today: Number | None) -> dict[str, Value]:
        """Give the adult score for each that waits and can now be worked out."""
        solved: dict[str, Value] = {}
        for name in self._names:
            entry = entries.get(name)
            found = _WAITING.fullmatch(entry) if isinstance(entry, str) else None
            if not found:
                continue
            score = parse_number(found["score"])
            age = parse_number(found["age"]) if found["age"] else age_today
            if score is not None and age is not None:
                solver, state = self._solver(name), {**entries, **solved, "age": age}
                adult, gives = solver.solve(state, score)
                if gives == score or solver.has_no_score({**state, name: score}):
                    solved[name] = adult
        return solved


def _candidates(wanted: Number) -> Iterable[Number]:
    reach = min(ceil(wanted) * _SMALLEST_SHARE + _WIDEST_CHANGE, _MOST_TRIED)
    shifted = (wanted + change for change in range(-_WIDEST_CHANGE, _WIDEST_CHANGE + 1))
    return {*range(reach + 1), *shifted}
