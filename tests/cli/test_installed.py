"""sheetgen works from a wheel and from a git URL, away from its checkout."""

import ast
import json
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.ruleset.drafts import ROOT


def call(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def commit_all(folder):
    settings = ["user.name=Test", "user.email=test@example.org", "commit.gpgsign=false"]
    git = ["git", *(word for setting in settings for word in ("-c", setting))]
    for words in (["init"], ["add", "."], ["commit", "-m", "All"]):
        call(*git, *words, cwd=folder)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the files that a build reads, so that the checkout stays clean."""
    folder = tmp_path_factory.mktemp("source")
    for name in ("sheetgen", "rulesets", "templates"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    commit_all(folder)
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


def dependencies():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return [Requirement(line) for line in project["dependencies"]]


def modules_imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            yield node.module.partition(".")[0]


def test_every_library_that_sheetgen_imports_is_declared():
    imported = set()
    for path in (ROOT / "sheetgen").rglob("*.py"):
        imported.update(modules_imported_by(path))
    assert "openpyxl" in imported
    declared = {canonicalize_name(library.name) for library in dependencies()}
    provided = {"sheetgen", *sys.stdlib_module_names}
    for module, libraries in packages_distributions().items():
        if declared.intersection(map(canonicalize_name, libraries)):
            provided.add(module)
    assert imported - provided == set()


# The minor versions of Python 3 for which IronCalc 0.9.1 and python-calamine 0.12 have wheels.
@pytest.mark.parametrize(
    ("system", "machine", "ironcalc", "calamine"),
    [
        ("win32", "AMD64", [11, 12, 13, 14], [11, 12, 13, 14, 15]),
        ("win32", "ARM64", [], [11, 12, 13, 14]),
        ("darwin", "x86_64", [11, 12, 13, 14, 15], [11, 12, 13, 14, 15]),
        ("darwin", "arm64", [11, 12, 13, 14, 15], [11, 12, 13, 14, 15]),
        ("linux", "x86_64", [11, 12, 13, 14, 15], [11, 12, 13, 14, 15]),
        ("linux", "aarch64", [11, 12, 13, 14], [11, 12, 13, 14, 15]),
    ],
)
def test_a_compiled_library_is_asked_for_just_where_it_has_a_wheel(
    system, machine, ironcalc, calamine
):
    asked_for = {"ironcalc": [], "python-calamine": []}
    for minor in range(11, 16):
        place = {
            "sys_platform": system,
            "platform_machine": machine,
            "python_version": f"3.{minor}",
        }
        for library in dependencies():
            if library.name in asked_for and library.marker.evaluate(place):
                asked_for[library.name].append(minor)
    assert asked_for == {"ironcalc": ironcalc, "python-calamine": calamine}


def test_a_clone_with_windows_line_ends_turned_on_has_the_same_bytes(tmp_path):
    original, clone = tmp_path / "original", tmp_path / "clone"
    for name in (".ci", "rulesets", "templates", "scripts", "tests/fixtures", "tests/importer"):
        shutil.copytree(ROOT / name, original / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in (".gitattributes", "Makefile", "requirements.lock"):
        shutil.copy(ROOT / name, original)
    files = [path.relative_to(original) for path in original.rglob("*") if path.is_file()]
    commit_all(original)
    call("git", "clone", "--config", "core.autocrlf=true", original, clone)
    changed = [name for name in files if (clone / name).read_bytes() != (ROOT / name).read_bytes()]
    assert changed == []
    for script in ("scripts/set-up.sh", ".ci/run"):
        call("sh", "-n", script, cwd=clone)
