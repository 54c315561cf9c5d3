import subprocess
import sys
from pathlib import Path

import pytest

# These need WebKit and Firefox, so they run only when named, as `make browsers` does.
collect_ignore = ["engines"]


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The path of a newly built page."""
    path = tmp_path_factory.mktemp("page") / "sheetgen.html"
    subprocess.run(
        [sys.executable, Path(__file__).parents[2] / "scripts" / "page", path], check=True
    )
    return path
