"""Dice that a spreadsheet can throw too: they follow from a typed number by plain arithmetic.

Each step is a `Reader`, whose formula is in `workbook/formulas/seeded.py`. No product passes 10^14,
so floats hold them all exactly.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from sheetgen.engine.roller import Roller, checked_dice
from sheetgen.language import tree
from sheetgen.language.tree import BLANK, ONE, ZERO, Kind, Node, Reader, const, number
from sheetgen.language.values import Dice, Number, Value

PRIME, STIR_PRIME = 9_999_991, 9_999_973
SEED_DIGITS = 15  # all that a spreadsheet keeps of a number
NO_SEED = f"Type a plain number, of up to {SEED_DIGITS} digits, such as 7."
THOUSANDTH_STEP = 7_919
MOST_DICE = 100
_FIRST_KEY, _LINE_STEP = 1_234_567, 104_729
_DIE_STEP = 50_000
_SAMPLES, _TOTALS_KEPT = 4_000, 100


def read(step: Callable[..., Value], kind: Kind, *args: Node) -> Node:
    """Give the node for a step, whose formula goes by its name."""
    return tree.read(Reader(step.__name__, step), kind, *args)


@cache
def multiplier(name: str) -> int:
    """Give a fixed number for a name. They must be scattered, or two rolls would go together."""
    return 1 + Roller(f"seeded/{name}").below(PRIME - 1)


@cache
def die_multipliers() -> list[int]:
    """Give the multiplier for each die of a throw. They are small, to leave room for the sides."""
    return [_DIE_STEP + multiplier(f"die {die}") % _DIE_STEP for die in range(MOST_DICE)]


def seed_number(seed: Number) -> int | None:
    """Make a small whole number of any seed that is not too long."""
    if abs(seed) >= 10**SEED_DIGITS:
        return None
    return int(seed // 1 % STIR_PRIME + THOUSANDTH_STEP * (seed % 1 * 1000 // 1))


def stirred(key: int, more: int) -> int:
    """Mix a number into a key. Without the square, neighbouring seeds would give like rolls."""
    return 1 + (key * key + more) % STIR_PRIME


def chance(key: int, by: int, limit: int) -> int:
    """Draw a whole number from 0 to just under the limit."""
    return key * by % PRIME * limit // PRIME


def thrown(key: int, count: Number, sides: Number) -> int | None:
    """Add up so many like dice."""
    if count % 1 or sides % 1 or not 0 <= count <= MOST_DICE:
        return None
    faces = (chance(key, by, int(sides)) for by in die_multipliers()[: int(count)])
    return int(count) + sum(faces)


def key_of(seed: Node) -> Node:
    """Give the key for a typed number, or a blank if it is no such number."""
    key, more = const(_FIRST_KEY), read(seed_number, Kind.NUMBER, seed)
    for _ in range(3):
        key = read(stirred, Kind.NUMBER, key, more)
    return key


def key_of_line(key: Node, line: Node) -> Node:
    """Give each line of a list a key of its own."""
    own = read(stirred, Kind.NUMBER, key, number("mul", line, const(_LINE_STEP)))
    return read(stirred, Kind.NUMBER, read(stirred, Kind.NUMBER, own, key), line)


def below(key: Node, name: str, limit: int) -> Node:
    """Draw a whole number from 0 to just under the limit. Each name has a draw of its own."""
    return read(chance, Kind.NUMBER, key, const(multiplier(name)), const(limit))


def roll(key: Node, name: str, parts: tuple[Node, ...]) -> Node:
    """Throw one term of dice. It is blank if they are more than a sum, and are not fixed."""
    count, sides, _, keep, reroll, explode, _ = parts
    if keep == reroll == explode == ZERO:
        return read(thrown, Kind.NUMBER, below(key, name, PRIME), count, sides)
    if any(part.op != "const" or part == BLANK for part in parts):
        return replace(BLANK, kind=Kind.NUMBER)
    totals = _totals(checked_dice(*(part.data for part in parts)))
    return tree.step(number("add", below(key, name, len(totals)), ONE), totals)


@cache
def _totals(dice: Dice) -> list[Node]:
    """Give totals that are all as likely as each other, by throwing the dice many times."""
    roller, step = Roller("seeded/totals"), _SAMPLES // _TOTALS_KEPT
    totals = sorted(roller.roll(dice) for _ in range(_SAMPLES))
    return [const(total) for total in totals[step // 2 :: step]]
