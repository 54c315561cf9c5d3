"""Time an edit in memory and the view after it, beside the page's request in release 2.0.0.

Each version renames one of 2,000 people in a village of dated households that it made itself.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmark_verbs import ROOT, Version, unpack_release

PEOPLE = 2_000
TARGET = 30

PAGES_REQUEST = """
import json, shutil, time
from sheetgen.page.requests import answer

shutil.copy("village.xlsx", "campaign.xlsx")
start = time.process_time()
reply = answer("edit", json.dumps({"id": 7, "entries": {"name": "Ada Reed"}}))
assert "result" in json.loads(reply)
print(time.process_time() - start)
"""
IN_MEMORY = """
import time
from pathlib import Path
from sheetgen import verbs, workbook
from sheetgen.world.view import view_of

campaign = workbook.load(Path("village.xlsx")).campaign
view_of(campaign)
start = time.process_time()
view_of(verbs.edit_person(campaign, 7, {"name": "Ada Reed"}))
print(time.process_time() - start)
"""


def seconds(version: Version, program: str) -> float:
    """Make the village, and give the CPU time that the program reports."""
    version.make_village(PEOPLE)
    command = [sys.executable, "-c", program]
    return float(subprocess.check_output(command, cwd=version.folder, env=version.environment))


def main() -> None:
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        before = seconds(Version(unpack_release(folder / "source"), folder / "old"), PAGES_REQUEST)
        now = seconds(Version(ROOT, folder / "new"), IN_MEMORY)
    print(f"The page's request in 2.0.0: {before:.2f} s. In memory: {now:.2f} s.")
    print(f"That is {before / now:.0f} times as fast. The target is {TARGET}.")
    if before / now < TARGET:
        sys.exit("The target is missed.")


if __name__ == "__main__":
    main()
