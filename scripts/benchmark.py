"""Time bulk NPC tables and time skips, each against a peer in the same run."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

GAME = "fullplate"
_MARK = 987_654  # a row number that no formula holds otherwise


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def command(*words: object) -> Cost:
    return cost_of([sys.executable, "-m", "sheetgen", *map(str, words)])


def cost_of(words: list[str]) -> Cost:
    """The whole process, from start-up to exit."""
    start = time.perf_counter()
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"This failed: {' '.join(words)}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(time.perf_counter() - start, usage.ru_maxrss * unit / 1e6)


def villagers(count: int, folder: Path) -> Cost:
    return command("npcs", GAME, "-n", count, "--seed", 1, "-o", folder / f"{count}.xlsx")


def xlsxwriter_seconds(source: Path, target: Path) -> float:
    """Only the calls that write the Roster's cells are timed: they are handed everything ready."""
    import xlsxwriter

    from sheetgen.workbook.read import read_workbook

    book = read_workbook(source)
    plan, layout = book.state.plan, book.layout
    formulas = {
        layout.ours[key] - 1: f"={plan.formula(key, layout.letter, _MARK)}".split(str(_MARK))
        for key in plan.computed
    }
    workbook = xlsxwriter.Workbook(target, {"constant_memory": True})
    sheet, seconds = workbook.add_worksheet(), 0.0
    for row, cells in enumerate(book.file.rows(layout.sheet)):
        is_person = row >= layout.header_row
        texts = {n: str(row + 1).join(parts) for n, parts in formulas.items() if is_person}
        start = time.perf_counter()
        for column, cell in enumerate(cells):
            if column in texts:
                sheet.write_formula(row, column, texts[column], None, cell)
            elif cell != "":
                sheet.write(row, column, cell)
        seconds += time.perf_counter() - start
    start = time.perf_counter()
    workbook.close()
    return seconds + time.perf_counter() - start


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        # These come first, since a child starts with its parent's peak memory.
        quick = [
            statistics.median(command(*words).seconds for _ in range(9))
            for words in (["list"], ["show", GAME, "age=62"])
        ]
        small, middle, large = (villagers(count, folder) for count in (10_000, 20_000, 100_000))
        skip = command(
            "advance", folder / "10000.xlsx", "--years", 100, "-o", folder / "later.xlsx"
        )
        largest = command(
            "advance", folder / "100000.xlsx", "--years", 100, "-o", folder / "last.xlsx"
        )
        peer = xlsxwriter_seconds(folder / "20000.xlsx", folder / "peer.xlsx")
    print(
        f"20,000 villagers: {middle.seconds:.1f} s; XlsxWriter: {peer:.1f} s; "
        f"{peer / middle.seconds:.1f} times as fast (target: 5 or more)\n"
        f"100,000 villagers: {large.seconds:.1f} s; 10,000: {small.seconds:.1f} s; "
        f"{large.seconds / small.seconds:.1f} times as long (target: 12 or less)\n"
        f"100,000 villagers: {large.megabytes:.0f} MB (target: under 500)\n"
        f"10,000 advanced 100 years: {skip.seconds:.1f} s; "
        f"{skip.seconds / small.seconds:.1f} times as long as making them (target: 4 or less)\n"
        f"100,000 advanced: {largest.seconds:.1f} s, "
        f"{largest.megabytes:.0f} MB (target: under 800)\n"
        f"list: {quick[0]:.2f} s; show: {quick[1]:.2f} s (target: under 0.5)"
    )


if __name__ == "__main__":
    main()
