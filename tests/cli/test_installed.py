"""sheetgen works from a wheel and from a git URL, away from its checkout."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.ruleset.drafts import ROOT


def call(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the files that a build reads, so that the checkout stays clean."""
    folder = tmp_path_factory.mktemp("source")
    for name in ("sheetgen", "rulesets", "templates"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    who = [
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.org",
        "-c",
        "commit.gpgsign=false",
    ]
    for words in (["init"], ["add", "."], [*who, "commit", "-m", "All"]):
        call("git", *words, cwd=folder)
    return folder


def wheel(source, folder):
    call(sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", folder, source)
    return next(folder.glob("*.whl"))


def git_url(source, folder):
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_copy_has_all_its_data(source, tmp_path, package):
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    # It borrows our libraries, to need no network. That runs no .pth file, so not our checkout.
    libraries = sysconfig.get_path("purelib", "venv", {"base": home})
    Path(libraries, "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    python, sheetgen = home / "bin" / "python", home / "bin" / "sheetgen"
    options = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"]
    call(python, "-m", "pip", "install", *options, package(source, tmp_path), cwd=tmp_path)
    assert str(home) in call(
        python, "-c", "import sheetgen; print(sheetgen.__file__)", cwd=tmp_path
    )
    (tmp_path / "people.csv").write_text("Name,Age\nAda,about 40\n")
    for words in (
        "roster srd5 people.csv -o a.xlsx",
        "npcs srd5 -n 2 --into a.xlsx -o b.json",
        "cards a.xlsx -o cards.pdf",
    ):
        call(sheetgen, *words.split(), cwd=tmp_path)
    assert json.loads((tmp_path / "b.json").read_text())[0]["age"] == 40
