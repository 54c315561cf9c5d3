"""verify and check on a computer for which IronCalc is not made."""

import shutil
import sys

import pytest

from sheetgen.workbook import save
from tests.campaigns import campaign_of, run

pytestmark = pytest.mark.usefixtures("few_spare_rows")

# The engine is exact, but with a spreadsheet's 15 digits this comes out one too high.
TOO_FINE = "extends: srd5\nvalues: {x: floor(age - age / 1000000000000)}"


@pytest.fixture
def book(here):
    save(campaign_of("srd5", {"name": "Ada", "born": 960}), here / "a.xlsx")
    return here / "a.xlsx"


@pytest.fixture
def only_libreoffice(monkeypatch):
    monkeypatch.setitem(sys.modules, "ironcalc", None)


@pytest.fixture
def no_program(only_libreoffice, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)


def test_ironcalc_is_used_where_it_is_installed(book):
    assert "(1 character, ironcalc)" in run("verify", book).stdout


def test_verify_turns_to_libreoffice(book, only_libreoffice):
    assert "(1 character, libreoffice)" in run("verify", book).stdout
    refusal = run("verify", book, "--with", "ironcalc", expect=1).stderr
    assert "IronCalc is not installed" in refusal and "Leave out --with" in refusal


def test_check_finds_a_fault_of_the_formulas_with_libreoffice(here, only_libreoffice):
    (here / "fine.yaml").write_text(TOO_FINE)
    assert "As formulas" in run("check", "fine.yaml", expect=1).stderr


@pytest.mark.parametrize("options", [[], ["--with", "ironcalc"], ["--with", "libreoffice"]])
def test_with_no_program_verify_says_what_to_install(book, no_program, options):
    assert "Get LibreOffice" in run("verify", book, *options, expect=1).stderr


def test_with_no_program_check_says_what_it_left_out(here, no_program):
    (here / "fine.yaml").write_text(TOO_FINE)
    said = run("check", "fine.yaml").stdout
    assert "formulas were not checked" in said and "Get LibreOffice" in said
    assert "agree" not in said


def test_with_no_program_check_still_runs_the_examples(here, no_program):
    (here / "wrong.yaml").write_text(
        "extends: d20\nexamples: [{given: {age: 1}, expect: {category: Old}}]"
    )
    assert "expects category to be Old" in run("check", "wrong.yaml", expect=1).stderr
