"""Time character cards against one plain WeasyPrint document of the same cards as HTML tables,
and a roster's PDF against its CSV.

Run it with: .venv/bin/python scripts/benchmark_cards.py [COUNT]

Each side runs as a process of its own, from making up the characters to the finished PDF.
Memory is the most that the process and its workers held at one time, as `ps` reports it.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import NamedTuple

from sheetgen import verbs
from sheetgen.players import for_players
from sheetgen.printing import PrintOptions, print_characters
from sheetgen.printing.characters.cards import character_cards
from sheetgen.printing.layout.blocks import Card, Grid, Text, Tiles
from sheetgen.printing.layout.themes import THEMES
from sheetgen.printing.layout.typeface import BOLD, FALLBACK, REGULAR, Font
from sheetgen.ruleset.load import load_ruleset
from sheetgen.world.campaign import Campaign
from sheetgen.world.mortality import VILLAGE
from sheetgen.world.view import view_of

RULESET, CARDS = "fullplate", 500
SAMPLE_SECONDS = 0.25
PLAIN_STYLE = """
@page { size: A4; margin: 16mm 10mm }
body { margin: 0; font: 8pt/1.2 Bundled }
div { float: left; box-sizing: border-box; width: 63mm; height: 88mm; padding: 4mm;
      border: 0.1mm solid; break-inside: avoid }
section { height: 264mm; break-after: page }
table { width: 100% }
"""


class Run(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float


def village(count: int) -> Campaign:
    campaign = verbs.start_campaign(load_ruleset(RULESET), seed="benchmark")
    return verbs.add_npcs(campaign, count, "village", {}, mortality=VILLAGE)


def ours(campaign: Campaign, path: Path, theme: str) -> None:
    known = for_players(campaign)
    print_characters(known, view_of(known), path, PrintOptions(theme=theme))


def plain(campaign: Campaign, path: Path) -> None:
    """The same words, nine cards to a page, with no drawing and no check that they fit."""
    from weasyprint import HTML

    known = for_players(campaign)
    cards = character_cards(known, view_of(known))
    tables = [f"<div><table>{''.join(plain_rows(card))}</table></div>" for card in cards]
    pages = (f"<section>{''.join(tables[n : n + 9])}</section>" for n in range(0, len(tables), 9))
    fonts = "".join(
        f"@font-face {{ font-family: Bundled; font-weight: {weight}; "
        f"src: url({Font(FALLBACK, weight).file.as_uri()}) }}"
        for weight in (REGULAR, BOLD)
    )
    HTML(string=f"<style>{fonts}{PLAIN_STYLE}</style>{''.join(pages)}").write_pdf(path)


def plain_rows(card: Card) -> Iterator[str]:
    def row(*cells: str, tag: str = "td") -> str:
        filled = [escape(cell) for cell in cells if cell]
        span = " colspan=3" if len(filled) == 1 else ""
        return f"<tr>{''.join(f'<{tag}{span}>{cell}</{tag}>' for cell in filled)}</tr>"

    yield row(card.title, tag="th") + row(card.subtitle)
    for block in card.blocks:
        if block.title:
            yield row(block.title, tag="th")
        match block:
            case Text():
                yield row(block.text)
            case Grid():
                yield from (row(*line.cells) for line in block.rows)
            case Tiles():
                yield from (row(*tile) for line in block.rows for tile in line)
    yield row(RULESET, card.label)


def megabytes_held(pid: int) -> float:
    listed = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
    rows = [[int(number) for number in line.split()] for line in listed.splitlines()]
    return sum(kilobytes for own, parent, kilobytes in rows if pid in (own, parent)) / 1024


def measure(*arguments: object) -> Run:
    started, peak = time.perf_counter(), 0.0
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        # wait4 gives the CPU time of this process and its workers, without that of `ps`.
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            peak = max(peak, megabytes_held(process.pid))
            time.sleep(SAMPLE_SECONDS)
    _, status, usage = ended
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    return Run(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak)


def report(label: str, run: Run, remark: str = "") -> None:
    print(f"  {label:<24}{run.seconds:6.1f} s{run.cpu:6.1f} s CPU{run.megabytes:6.0f} MB  {remark}")


def main(count: int = CARDS) -> None:
    from sheetgen.workbook import save  # which neither side should pay for

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print(f"{count} character cards")
        peer = measure(__file__, count, "plain", folder / "plain.pdf")
        report("plain WeasyPrint tables", peer)
        for theme in THEMES:
            run = measure(__file__, count, theme, folder / f"{theme}.pdf")
            ratios = (
                f"{peer.seconds / run.seconds:.1f} times as fast, {peer.cpu / run.cpu:.1f} by CPU"
            )
            report(f"sheetgen, {theme}", run, ratios)

        print(f"A table of {4 * count} people, exported from a workbook")
        book = folder / "village.xlsx"
        save(village(4 * count), book)
        csv, pdf = (
            measure("-m", "sheetgen", "export", book, "-o", folder / f"table.{ending}")
            for ending in ("csv", "pdf")
        )
        report("CSV", csv)
        report("PDF", pdf, f"{pdf.cpu / csv.cpu:.1f} times the CPU")


if __name__ == "__main__":
    match sys.argv[1:]:
        case [count, "plain", path]:
            plain(village(int(count)), Path(path))
        case [count, theme, path]:
            ours(village(int(count)), Path(path), theme)
        case counts:
            main(*map(int, counts))
