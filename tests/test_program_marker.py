"""The marker `program`, tried on a small suite of its own."""

import subprocess
import sys
from pathlib import Path

SUITE = """
import subprocess
import pytest

def start(folder):
    (folder / "ssconvert").write_text("#!/bin/sh\\n")
    (folder / "ssconvert").chmod(0o755)
    subprocess.run([folder / "ssconvert"], check=True)

def test_unmarked(tmp_path):
    start(tmp_path)

@pytest.mark.program
def test_marked(tmp_path):
    start(tmp_path)
"""


def test_only_a_marked_test_may_start_a_program(tmp_path):
    (suite := tmp_path / "test_suite.py").write_text(SUITE)
    options = ["-p", "tests.programs", "-q", "--basetemp", tmp_path / "temporary"]
    command = [sys.executable, "-m", "pytest", *options, suite]
    said = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert "1 failed, 1 passed" in said.stdout
    assert "This test uses ssconvert. Mark it" in said.stdout
