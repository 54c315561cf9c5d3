"""How large a ruleset may be. GMs swap rulesets, so none may be able to hang a command."""

FILE_BYTES = 250_000
YAML_DEPTH = 20
YAML_ITEMS = 30_000  # counted with aliases and lists written out
YAML_CHARACTERS = 1_000_000  # likewise
EXTENDS_CHAIN = 10
TABLE_ROWS = 1_000
TABLE_COLUMNS = 50
CATEGORIES = 30
FIELDS = 500
NAME_LENGTH = 60
TEXT_LENGTH = 2_000
EXPRESSION_LENGTH = 4_000
EXPRESSION_PARTS = 5_000
EXPRESSION_DEPTH = 60
RULESET_PARTS = 30_000
# How many numbers or texts may flow into one result, which bounds its digits or length.
GROWTH = 1_000
EXPONENT = 10
NUMBER = 10**12
DICE_COUNT = 1_000
DICE_SIDES = 10_000
EVENTS_PER_LIFE = 20_000
EVENTS_FORESEEN = 2_000  # a character who outlives these has no fate
