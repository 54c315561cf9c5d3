import gc

import pytest

# The tests keep many large workbooks alive, which Python would search for cycles over and over.
gc.set_threshold(100_000)


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty folder to run commands in."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
