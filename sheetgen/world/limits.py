"""How large a campaign may be."""

from sheetgen.errors import SheetgenError

CHARACTERS = 100_000
PLACES = 500
PLACE_SIZE = 20_000
PLACE_NAME = 100  # letters
TABLE_COLUMNS = 1_000
TABLE_BYTES = 100_000_000
CELL_CHARACTERS = 32_767  # what a spreadsheet cell holds
YEARS_AT_ONCE = 100_000
VILLAGE_YEARS_AT_ONCE = 5_000


def refuse_too_many_people(count: int) -> None:
    if count > CHARACTERS:
        raise SheetgenError(f"A roster holds {CHARACTERS:,} characters at most. Split it in two.")
