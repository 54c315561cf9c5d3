"""What Excel accepts without offering to repair a file, and how large a workbook we read."""

FORMULA_LENGTH = 8_192
LITERAL_LENGTH = 255
CELL_CHARACTERS = 32_767
HINT_TITLE_LENGTH = 32
HINT_LENGTH = 255
ROWS = 1_048_576
COLUMNS = 16_384
ROW_HEIGHT = 409  # points

FILE_BYTES = 500_000_000
UNPACKED_BYTES = 3_000_000_000
