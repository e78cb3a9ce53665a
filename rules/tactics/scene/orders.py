"""A sheet on the map, as it would be played if nothing were hidden."""

from collections.abc import Iterator, Sequence
from math import dist

from rules.boards.curves import towards
from rules.boards.squares import Cell
from rules.kernel.scene import Arrow, Point, Token
from rules.tactics.names import UNIT_NAMES
from rules.tactics.reasons import explain
from rules.tactics.rehearsal import Foreseen
from rules.tactics.scene import badges
from rules.tactics.scene.board import at
from rules.tactics.scene.drawing import CELL
from rules.tactics.scene.silhouettes import ghost
from rules.tactics.view import View


def drawn(view: View, lines: Sequence[Foreseen]) -> tuple[list[Arrow], list[Token]]:
    marks = [mark for line in lines if line.verdict.outcome == "done" for mark in _marks(view, line)]
    return [mark for mark in marks if isinstance(mark, Arrow)], [mark for mark in marks if isinstance(mark, Token)]


def _marks(view: View, line: Foreseen) -> Iterator[Arrow | Token]:
    order, side, title = line.order, view.viewer, explain(line.verdict)
    if line.route:
        is_ferried = line.verdict.reason in ("loaded", "unloaded")
        points = _stopping_short(line.route, 0.6 if line.verdict.reason == "loaded" else 0.12)
        yield Arrow(order["unit"], points, badges.FERRY if is_ferried else badges.ROUTE, side, title)
    elif line.attacker and line.target:
        yield Arrow(
            order["unit"], _stopping_short((line.attacker.cell, line.target.cell), 0.55), badges.SHOT, side, title
        )
        yield Token("", badges.AIM, at(line.target.cell), line.target.cell, size=CELL)
    elif order.verb == "BUY":
        cell, type = order["cell"], order["type"]
        yield Token("", ghost(type), at(cell), cell, side, title=UNIT_NAMES[type](), size=CELL, details=(title,))
        yield Token("", badges.NEW_TAG, at(cell, -17, 35), cell, side, f"+{line.verdict.facts['unit']}", size=CELL)
    elif order.verb == "CAPTURE":
        cell = str(line.verdict.facts["cell"])
        yield Token("", badges.WILL_CAPTURE, at(cell, 30, -30), cell, side, size=CELL)


def _stopping_short(cells: Sequence[Cell], gap: float) -> tuple[Point, ...]:
    """So that the head is not hidden under whatever stands at the end."""
    *way, before, end = map(at, cells)
    return *way, before, towards(end, before, gap / dist(before, end))
