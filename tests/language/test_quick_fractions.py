"""The engine's quicker fractions stay inside it, and it works without them."""

import subprocess
import sys
from fractions import Fraction

import sheetgen
from sheetgen.language.values import from_float

SHOW = "import sheetgen; print(sheetgen.show('fullplate', {'age': '62 1/3'}).values)"


def test_results_are_pythons_own_fractions():
    values = sheetgen.show("fullplate", {"age": "62 1/3"}).values
    assert values["age"] == Fraction(187, 3)
    assert {type(value) for value in values.values()} <= {int, Fraction, str, bool, type(None)}
    assert type(from_float(0.333333333333333)) is Fraction


def test_results_are_the_same_without_quicktions():
    def printed(code):
        return subprocess.run([sys.executable, "-c", code], check=True, capture_output=True).stdout

    assert printed(f"import sys; sys.modules['quicktions'] = None; {SHOW}") == printed(SHOW)
