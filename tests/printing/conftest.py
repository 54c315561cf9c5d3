from functools import cache
from itertools import count

import pytest

from sheetgen.engine.evaluator import Engine
from sheetgen.printing import PrintOptions, print_characters, print_deck
from sheetgen.ruleset.load import load_ruleset
from tests.printing.printouts import html_text, seen
from tests.ruleset.drafts import load_shipped


@pytest.fixture(scope="session")
def new_path(tmp_path_factory):
    folder, numbers = tmp_path_factory.mktemp("printed"), count()
    return lambda suffix=".pdf": folder / f"{next(numbers)}{suffix}"


@pytest.fixture(scope="session")
def cards_for(new_path):
    """Prints character cards, and expects no warning."""

    def cards_for(campaign, suffix=".pdf", for_gm=False, **options):
        path = new_path(suffix)
        assert print_characters(*seen(campaign, for_gm), path, PrintOptions(**options)) == []
        return path

    return cards_for


@pytest.fixture(scope="session")
def deck_text(new_path):
    """What a shipped ruleset's deck says. Each is printed once, and must draw no warning."""

    @cache
    def deck_text(name):
        path = new_path(".html")
        assert print_deck(Engine(load_shipped(name)), {}, path, PrintOptions()) == []
        return html_text(path)

    return deck_text


@pytest.fixture(scope="session")
def homebrew(new_path):
    def homebrew(text):
        path = new_path(".yaml")
        path.write_text(text, encoding="utf-8")
        return Engine(load_ruleset(path))

    return homebrew
