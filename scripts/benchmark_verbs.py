"""Time each command beside release 2.0.0, as whole processes in CPU time.

    .venv/bin/python scripts/benchmark_verbs.py --sizes 30 200 --verbs title show

Each version works on a village of dated households that it made itself, from the same seed.
"""

import argparse
import os
import resource
import shlex
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parents[1]
RELEASE = "3a6f273"
SIZES = [30, 200, 2_000]
NEWCOMERS = "Name,Race,Age\nAda,Human,30\nBrom,Dwarf,120\n"
VILLAGE = "npcs d20 --kind households --calendar gregorian --seed 1 -n {size}"


class Verb(NamedTuple):
    command: str
    target: float  # the most that it may take, as a share of the release's time


VERBS = {
    "npcs": Verb(f"{VILLAGE} -o out.xlsx", 1),
    "title": Verb("title village.xlsx Reeve 7 -o out.xlsx", 0.5),
    "apply": Verb("apply village.xlsx 7 magical_aging years=1 -o out.xlsx", 0.5),
    "advance": Verb("advance village.xlsx --years 10 -o out.xlsx", 0.5),
    "export": Verb("export village.xlsx -o out.csv", 1),
    "update": Verb("update village.xlsx -o out.xlsx", 1),
    "roster": Verb("roster d20 newcomers.csv --into village.xlsx -o out.xlsx", 1),
    "chronicle": Verb("chronicle village.xlsx --since 980 -o out.html", 1),
    "tree": Verb("tree village.xlsx -o out.html", 1),
    "cards": Verb("cards village.xlsx -o out.html", 1),
    "show": Verb("show fullplate age=62", 0.75),
}


class Version:
    """One version of sheetgen, and a folder of its own to work in."""

    def __init__(self, source: Path, folder: Path) -> None:
        """`source` is laid out like the repository."""
        package = folder / "installed" / "sheetgen"
        package.mkdir(parents=True)
        for part in [*(source / "sheetgen").iterdir(), source / "rulesets", source / "templates"]:
            (package / part.name).symlink_to(part)
        (folder / "newcomers.csv").write_text(NEWCOMERS)
        self.folder = folder
        self.environment = os.environ | {
            "PYTHONPATH": str(package.parent),
            "OPENPYXL_LXML": "False",
            # An installed copy has its bytecode. Both versions keep theirs out of the repository.
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
        }

    def run(self, command: str) -> float:
        """Run a command, and give its CPU time in seconds."""
        for earlier in self.folder.glob("out.*"):
            earlier.unlink()
        words = [sys.executable, "-m", "sheetgen", *shlex.split(command)]
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run(words, cwd=self.folder, env=self.environment, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        if done.returncode:
            sys.exit(f"sheetgen {command} failed in {self.folder.name}:\n{done.stderr.decode()}")
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    def make_village(self, size: int) -> None:
        self.run(VILLAGE.format(size=size) + " -o village.xlsx --force")

    def warm_up(self, verbs: list[str]) -> None:
        """Run each verb once on a small village, so that no timed run compiles a module."""
        self.make_village(10)
        for name in verbs:
            self.run(VERBS[name].command.format(size=10))


def unpack_release(folder: Path) -> Path:
    command = ["git", "archive", "--format=zip", RELEASE, "sheetgen", "rulesets", "templates"]
    archive = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    ZipFile(BytesIO(archive)).extractall(folder)
    return folder


def compare(name: str, size: int | None, old: Version, new: Version, runs: int) -> bool:
    """Print one line of the table, and tell whether the target is met."""
    command, target = VERBS[name].command.format(size=size), VERBS[name].target
    old_times, new_times = [], []
    for _ in range(runs):  # in turns, so that other work on the computer slows both alike
        old_times.append(old.run(command))
        new_times.append(new.run(command))
    before, now = min(old_times), min(new_times)
    is_met = now / before <= target
    print(
        f"{name:10}{size or '':>7}{before:8.2f} s{now:8.2f} s{now / before:8.2f}{target:8.2f}"
        + ("" if is_met else "  missed"),
        flush=True,
    )
    return is_met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", nargs="+", type=int, default=SIZES, metavar="PEOPLE")
    parser.add_argument("--verbs", nargs="+", choices=list(VERBS), default=list(VERBS))
    parser.add_argument("--runs", type=int, default=3, help="of each command; the best counts")
    options = parser.parse_args()
    on_a_village = [name for name in options.verbs if name != "show"]
    results = []
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        old = Version(unpack_release(folder / "source"), folder / "release")
        new = Version(ROOT, folder / "working-copy")
        old.warm_up(options.verbs)
        new.warm_up(options.verbs)
        print(f"{'Verb':10}{'People':>7}{'2.0.0':>10}{'Now':>10}{'Ratio':>8}{'Target':>8}")
        if "show" in options.verbs:  # it is so short that it needs more runs
            results.append(compare("show", None, old, new, 5 * options.runs))
        for size in options.sizes if on_a_village else ():
            old.make_village(size)
            new.make_village(size)
            results += [compare(name, size, old, new, options.runs) for name in on_a_village]
    if not all(results):
        sys.exit("A target is missed.")


if __name__ == "__main__":
    main()
