from itertools import count

import pytest

from sheetgen.cards import PrintOptions, print_characters
from sheetgen.engine.evaluator import Engine
from sheetgen.roster.views import view_of
from sheetgen.ruleset.loading import load_ruleset


@pytest.fixture
def new_path(tmp_path):
    numbers = count()
    return lambda suffix=".pdf": tmp_path / f"{next(numbers)}{suffix}"


@pytest.fixture
def cards_for(new_path):
    """Prints character cards, and expects no warning."""

    def cards_for(campaign, suffix=".pdf", for_gm=False, **options):
        path, view = new_path(suffix), view_of(campaign, for_gm=for_gm)
        assert print_characters(campaign, view, path, PrintOptions(**options)) == []
        return path

    return cards_for


@pytest.fixture
def homebrew(new_path):
    def homebrew(text):
        path = new_path(".yaml")
        path.write_text(text, encoding="utf-8")
        return Engine(load_ruleset(path))

    return homebrew
