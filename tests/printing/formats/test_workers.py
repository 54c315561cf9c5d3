"""What only a process of its own can show."""

import os
import subprocess
import sys

import pytest
from pypdf import PdfReader

PRELUDE = """
import os, sys
from pathlib import Path
from sheetgen import printing
from sheetgen.engine.evaluator import Engine
from sheetgen.players import for_players
from sheetgen.verbs import start_campaign
from sheetgen.world.biography import Biography
from sheetgen.world.person import Person
from sheetgen.world.view import view_of
from sheetgen.ruleset.load import load_ruleset

ruleset = load_ruleset("srd5")

def print_people(count, path, **options):
    people = [Person(id=n, name=f"Person{n:03}", key="", recorded_to=1000) for n in range(count)]
    campaign = start_campaign(ruleset, seed="test").with_biographies(map(Biography, people))
    campaign = for_players(campaign)
    view = view_of(campaign)
    options = printing.PrintOptions(templates=Path(), **options)
    printing.print_characters(campaign, view, Path(path), options)
"""


@pytest.fixture
def start(tmp_path):
    (tmp_path / "front.html").write_text("{{ face.title }}")  # quick to lay out

    def start(code, hash_seed="0"):
        (tmp_path / "script.py").write_text(PRELUDE + code)
        return subprocess.Popen(
            [sys.executable, "script.py"],
            cwd=tmp_path,
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )

    return start


def test_bytes_are_the_same_on_one_core_or_two_from_a_script_with_no_guard(start, tmp_path):
    for cores in "12":
        output = start(
            f"os.cpu_count = lambda: {cores}\n"
            f"print_people(163, '{cores}.pdf', progress=print)\n"
            f"path = Path('h{cores}.pdf')\n"
            "printing.print_handout(Engine(ruleset), {}, path, printing.PrintOptions())",
            hash_seed=cores,
        ).communicate()
        assert output == ("".join(f"Making pages {done} 4\n" for done in range(5)), "")
    for name in ("{}.pdf", "h{}.pdf"):
        assert (tmp_path / name.format(1)).read_bytes() == (tmp_path / name.format(2)).read_bytes()
    text = "".join(page.extract_text() for page in PdfReader(tmp_path / "2.pdf").pages)
    places = [text.index(f"Person{n:03}") for n in range(163)]
    assert places == sorted(places)


# The whole group gets the signal, as from a terminal, once the first pages are made.
INTERRUPTED = """
import signal

def progress(task, done, total):
    if done == 1:
        os.killpg(0, signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background ignores it
os.cpu_count = lambda: 2
try:
    print_people(300, "a.pdf", progress=progress)
except KeyboardInterrupt:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:  # every worker has ended, and was waited for
        sys.exit(130)
"""


@pytest.mark.skipif(os.name == "nt", reason="process groups are POSIX")
def test_ctrl_c_leaves_no_worker_and_no_traceback(start):
    process = start(INTERRUPTED)
    assert process.communicate() == ("", "")
    assert process.returncode == 130


NO_PANGO = """
import cffi

def missing(self, name, flags=0):
    raise OSError(f"cannot load {name}")

cffi.FFI.dlopen = missing
"""


@pytest.mark.parametrize("count", [2, 170], ids=["alone", "with workers"])
def test_without_pango_html_works_and_a_pdf_is_refused_with_no_banner(start, tmp_path, count):
    # Workers are given the script's own path, so they run this as they start.
    (tmp_path / "sitecustomize.py").write_text(NO_PANGO)
    output, _ = start(
        f"{NO_PANGO}\n"
        "os.cpu_count = lambda: 2\n"
        "print_people(2, 'a.html')\n"
        "assert 'weasyprint' not in sys.modules\n"
        "try:\n"
        f"    print_people({count}, 'a.pdf')\n"
        "except printing.MissingPangoError as error:\n"
        "    print(error)\n"
    ).communicate()
    assert output.startswith("Making a PDF needs the Pango library")
    assert "brew install pango" in output
    assert "Person001" in (tmp_path / "a.html").read_text("utf-8")
