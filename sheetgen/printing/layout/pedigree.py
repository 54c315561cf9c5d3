"""One family tree as a pedigree: generations in rows, and couples side by side.

Shapes are pushed together from left to right until they touch in some row. Lengths are ems of
the pedigree's own type, and mirror templates/tree.css.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from sheetgen.printing.layout.themes import Theme
from sheetgen.printing.layout.typeface import Style, width_of, wrap
from sheetgen.story.trees import TreeEntry

_TEXT_WIDTH = 6.5  # at which a name wraps, unless one word of it is longer
_LONGEST_WORD = 11
_NAME_LINE, _SMALL_LINE = 1.05, 1.0
_SIDE_PADDING, _TOP_PADDING = 0.3, 0.25
_BETWEEN_SIBLINGS, _BETWEEN_SPOUSES, _BETWEEN_ROWS = 0.5, 1.1, 1.7
_BETWEEN_STACKED, _STACK_INSET = 0.25, 0.55
_MARRIAGE_DEPTH = 1.15  # how far down the boxes the line between a couple runs
_DOUBLE_LINE = 0.2


class Box(NamedTuple):
    """One person, with their words divided into lines."""

    entry: TreeEntry
    name: list[str]
    notes: list[str]
    width: float
    height: float
    left: float = 0
    top: float = 0


class Stroke(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Pedigree:
    boxes: list[Box]
    strokes: list[Stroke]
    width: float
    height: float


@dataclass
class Descendant:
    entry: TreeEntry
    # Each spouse with the couple's children. The first has no spouse, and often no children.
    families: list[tuple[TreeEntry | None, list["Descendant"]]]

    @property
    def stands_alone(self) -> bool:
        return len(self.families) == 1 and not self.families[0][1]

    @property
    def children(self) -> list["Descendant"]:
        return [child for _, children in self.families for child in children]


def head_of(entries: Sequence[TreeEntry]) -> Descendant:
    """Nest a tree's lines, so that each descendant holds their spouses and children."""
    latest: dict[int, Descendant] = {}  # by generation
    for entry in entries:
        depth = entry.line.depth
        if entry.line.is_spouse:
            latest[depth].families.append((entry, []))
            continue
        latest[depth] = Descendant(entry, [(None, [])])
        if depth:
            latest[depth - 1].families[-1][1].append(latest[depth])
    return latest[0]


def pedigree_of(head: Descendant, theme: Theme, most_stacked: int) -> Pedigree:
    """Lay out a tree. Up to `most_stacked` siblings with no family stand one above another."""
    shape = _Drawer(theme, most_stacked).descendant(head, 0)
    shape = shape.moved(-min(left for left, _ in shape.spans.values()))
    heights = [0.0] * len(shape.spans)
    for row, box in shape.boxes:
        heights[row] = max(heights[row], box.top + box.height)
    tops = [0.0]
    for height in heights:
        tops.append(tops[-1] + height + _BETWEEN_ROWS)
    boxes = [box._replace(top=tops[row] + box.top) for row, box in shape.boxes]
    strokes = [
        Stroke(start.x, tops[start.row] + start.down, end.x, tops[end.row] + end.down)
        for start, end in shape.lines
    ]
    width = max(right for _, right in shape.spans.values())
    return Pedigree(boxes, strokes, width, tops[-1] - _BETWEEN_ROWS)


class _Point(NamedTuple):
    """A place in a row, whose own height is known only at the end."""

    x: float
    row: int
    down: float

    def moved(self, by: float) -> "_Point":
        return _Point(self.x + by, self.row, self.down)


def _on_bar(x: float, row: int) -> _Point:
    """Give a place on the line from which the children of a row hang."""
    return _Point(x, row, -_BETWEEN_ROWS / 2)


@dataclass(frozen=True)
class _Shape:
    spans: dict[int, tuple[float, float]]  # the left and right edges, by row
    anchor: float = 0  # where the line from above meets it
    boxes: list[tuple[int, Box]] = field(default_factory=list)
    lines: list[tuple[_Point, _Point]] = field(default_factory=list)

    def moved(self, by: float) -> "_Shape":
        return _Shape(
            {row: (left + by, right + by) for row, (left, right) in self.spans.items()},
            self.anchor + by,
            [(row, box._replace(left=box.left + by)) for row, box in self.boxes],
            [(start.moved(by), end.moved(by)) for start, end in self.lines],
        )


def _side_by_side(shapes: Sequence[_Shape], row: int, gap: float) -> list[_Shape]:
    """Move each shape as near to those before it as it goes. `gap` is kept in their top row."""
    placed: list[_Shape] = []
    edges: dict[int, float] = {}
    for shape in shapes:
        needs = [
            edges[own] + (gap if own == row else 2 * _BETWEEN_SIBLINGS) - left
            for own, (left, _) in shape.spans.items()
            if own in edges
        ]
        placed.append(shape.moved(max(needs, default=0)))
        edges.update((own, right) for own, (_, right) in placed[-1].spans.items())
    return placed


def _as_one(shapes: Sequence[_Shape], anchor: float) -> _Shape:
    whole = _Shape({}, anchor)
    for shape in shapes:
        for row, (left, right) in shape.spans.items():
            least, most = whole.spans.get(row, (left, right))
            whole.spans[row] = min(least, left), max(most, right)
        whole.boxes.extend(shape.boxes)
        whole.lines.extend(shape.lines)
    return whole


class _Drawer:
    def __init__(self, theme: Theme, most_stacked: int) -> None:
        self.theme, self.most_stacked = theme, most_stacked

    def descendant(self, person: Descendant, row: int) -> _Shape:
        """Draw someone with their spouses and all below.

        They stand between their first two spouses, and once more beside each later one.
        """
        (_, own_children), *families = person.families
        own = self._single(person.entry, row)
        own = self._with_children(
            own, _Point(own.anchor, row, own.boxes[0][1].height), own_children
        )
        if not families:
            return own
        knot = _Point(0, row, _MARRIAGE_DEPTH + _DOUBLE_LINE)
        joints = [self._with_children(_Shape({row: (0, 0)}), knot, one) for _, one in families]
        spouses = [self._single(spouse, row) for spouse, _ in families if spouse]
        if len(families) == 1:
            return self._chain([own, joints[0], spouses[0]], row, anchor=0)
        chains = [self._chain([spouses[0], joints[0], own, joints[1], spouses[1]], row, anchor=2)]
        for joint, spouse in zip(joints[2:], spouses[2:], strict=True):
            again = self._single(replace(person.entry, years="", notes="again"), row)
            chains.append(self._chain([again, joint, spouse], row, anchor=0))
        placed = _side_by_side(chains, row, _BETWEEN_SIBLINGS)
        return _as_one(placed, placed[0].anchor)

    def _chain(self, pieces: list[_Shape], row: int, anchor: int) -> _Shape:
        """Join people by double lines. Between each two is the joint for their children."""
        placed = _side_by_side(pieces, row, _BETWEEN_SPOUSES / 2)
        whole = _as_one(placed, placed[anchor].anchor)
        for left, right in pairwise(placed[::2]):
            ends = left.spans[row][1], right.spans[row][0]
            for down in (_MARRIAGE_DEPTH, _MARRIAGE_DEPTH + _DOUBLE_LINE):
                whole.lines.append((_Point(ends[0], row, down), _Point(ends[1], row, down)))
        return whole

    def _with_children(self, above: _Shape, knot: _Point, children: list[Descendant]) -> _Shape:
        """Hang children in the middle under a point of a shape."""
        if not children:
            return above
        row = knot.row + 1
        placed = _side_by_side(list(self._siblings(children, row)), row, _BETWEEN_SIBLINGS)
        first, last = placed[0].anchor, placed[-1].anchor
        below = _as_one(placed, (first + last) / 2)
        if first < last:
            below.lines.append((_on_bar(first, row), _on_bar(last, row)))
        below.lines.extend((_on_bar(one.anchor, row), _Point(one.anchor, row, 0)) for one in placed)
        whole = _as_one([above, below.moved(knot.x - below.anchor)], above.anchor)
        whole.lines.append((knot, _on_bar(knot.x, row)))
        return whole

    def _siblings(self, children: list[Descendant], row: int) -> Iterator[_Shape]:
        for stand_alone, group in groupby(children, lambda child: child.stands_alone):
            run, size = list(group), self.most_stacked if stand_alone else 1
            for start in range(0, len(run), size):
                stack = run[start : start + size]
                yield self._stack(stack, row) if stack[1:] else self.descendant(stack[0], row)

    def _stack(self, siblings: list[Descendant], row: int) -> _Shape:
        boxes = [self._box(sibling.entry) for sibling in siblings]
        width = max(box.width for box in boxes)
        shape, top = _Shape({row: (0, _STACK_INSET + width)}), 0.0
        for box in boxes:
            shape.boxes.append((row, box._replace(left=_STACK_INSET, top=top, width=width)))
            tick = _Point(0, row, top + box.height / 2)
            shape.lines.append((tick, tick.moved(_STACK_INSET)))
            top += box.height + _BETWEEN_STACKED
        shape.lines.append((_Point(0, row, 0), tick))
        return shape

    def _single(self, entry: TreeEntry, row: int) -> _Shape:
        box = self._box(entry)
        return _Shape({row: (0, box.width)}, box.width / 2, [(row, box)])

    def _box(self, entry: TreeEntry) -> Box:
        strong, small = self.theme.strong, self.theme.small
        years = width_of(entry.years, small)
        name = _lines(entry.name, strong, max(years, _TEXT_WIDTH))
        notes = [
            line
            for note in entry.notes.split(", ")
            for line in _lines(note, small, max(years, _TEXT_WIDTH))
        ]
        widths = [years, *(width_of(line, strong) for line in name)]
        widths += [width_of(line, small) for line in notes]
        height = len(name) * _NAME_LINE + (bool(entry.years) + len(notes)) * _SMALL_LINE
        return Box(entry, name, notes, max(widths) + 2 * _SIDE_PADDING, height + 2 * _TOP_PADDING)


@lru_cache(maxsize=20_000)  # a tree is laid out several times, until it fits
def _lines(text: str, style: Style, width: float) -> list[str]:
    if not text:
        return []
    longest_word = max(width_of(word, style) for word in text.split(" "))
    width = max(width, min(longest_word, _LONGEST_WORD))
    return [line.rstrip() for line in wrap(text, style, width)]
