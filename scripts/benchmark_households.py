"""What households cost in CPU time: beside plain villagers, as they grow, and in many places."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from sheetgen import verbs, workbook
from sheetgen.ruleset.load import load_ruleset
from sheetgen.workbook.read import read_workbook
from sheetgen.world.mortality import VILLAGE

GAME, PEOPLE, YEARS = "d20", 200, 300
MOST_BESIDE_PLAIN, MOST_FOR_TEN_TIMES = 2, 12
PLACES, MOST_FOR_PLACES = 10, 1.3


def cpu_seconds(*words: object) -> float:
    """Of the whole process, from start-up to exit."""
    before = os.times()
    command = [sys.executable, "-m", "sheetgen", *map(str, words)]
    subprocess.run(command, check=True, capture_output=True)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])  # the children's user and system time


def made_and_advanced(kind: str, count: int, folder: Path) -> tuple[float, int]:
    """The CPU time of both commands, and how many rows there then are."""
    first, later = (folder / f"{kind}-{count}-{when}.xlsx" for when in ("first", "later"))
    seconds = cpu_seconds("npcs", GAME, "-n", count, "--kind", kind, "--seed", 1, "-o", first)
    seconds += cpu_seconds("advance", first, "--years", YEARS, "-o", later)
    return seconds, len(read_workbook(later).campaign.characters)


def advanced_in(places: int, folder: Path) -> float:
    """The CPU time of advancing the same number of people, who live in so many places."""
    campaign = verbs.start_campaign(load_ruleset(GAME), seed="1")
    for number in range(places):
        count, name = PLACES * PEOPLE // places, f"Place {number + 1}"
        campaign = verbs.add_npcs(campaign, count, "households", mortality=VILLAGE, place=name)
    first, later = (folder / f"places-{places}-{when}.xlsx" for when in ("first", "later"))
    workbook.save(campaign, first)
    return cpu_seconds("advance", first, "--years", YEARS, "-o", later)


def compare_places(folder: Path) -> bool:
    """Print what many places cost beside one, and tell whether that is little enough."""
    one, many = advanced_in(1, folder), advanced_in(PLACES, folder)
    print(
        f"{PLACES} places of {PEOPLE}, {YEARS} years on: {many:.1f} s; one of {PLACES * PEOPLE:,}: "
        f"{one:.1f} s; {many / one:.2f} times as long (at most {MOST_FOR_PLACES})"
    )
    return many / one <= MOST_FOR_PLACES


def main() -> None:
    with TemporaryDirectory() as name:
        small, rows = made_and_advanced("households", PEOPLE, Path(name))
        plain, _ = made_and_advanced("village", rows, Path(name))
        print(
            f"{PEOPLE} people in households, {YEARS} years on ({rows:,} rows): {small:.1f} s; as "
            f"many rows without: {plain:.1f} s; {small / plain:.2f} times as long "
            f"(at most {MOST_BESIDE_PLAIN})",
            flush=True,
        )
        large, rows = made_and_advanced("households", 10 * PEOPLE, Path(name))
        print(
            f"{10 * PEOPLE:,} people ({rows:,} rows): {large:.1f} s; {large / small:.1f} times as "
            f"long as {PEOPLE} (at most {MOST_FOR_TEN_TIMES})"
        )
        are_places_cheap = compare_places(Path(name))
    if (
        small / plain > MOST_BESIDE_PLAIN
        or large / small > MOST_FOR_TEN_TIMES
        or not are_places_cheap
    ):
        raise SystemExit("Households cost too much.")


if __name__ == "__main__":
    main()
