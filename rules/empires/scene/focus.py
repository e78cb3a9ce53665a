"""The part of the world that a mailed map shows."""

from collections.abc import Iterable

from rules.boards.hexes import Hex, centre, name, position
from rules.empires.plans import Plan
from rules.empires.view import View
from rules.kernel.scene import Box

# In hexes. Beyond the most, lettering would be too small for a phone; below the least, there is room for context.
LEAST_COLUMNS, MOST_COLUMNS = 7, 11
LEAST_ROWS, MOST_ROWS = 6, 13

Span = tuple[int, int]


def focus(view: View, plans: Iterable[Plan]) -> Box | None:
    """All the seat's lands and pieces and their next steps; then, while they fit, what it sees, plans and recalls."""
    plans = list(plans)
    own = [*view.lands(), *(piece.hex for piece in (*view.realm.forces.values(), *view.realm.fleets.values()))]
    own += [hex for plan in plans for hex in (plan.ends_at, plan.scouts, plan.otherwise) if hex]
    if not own:
        return None
    board = view.world.board
    near_forces = [hex for plan in plans for hex in board.neighbours(plan.force.hex)]
    threats = [hex for hex in view.knowledge.in_sight if view.at(hex).banners or view.at(hex).fleets]
    routes = [hex for plan in plans for hex in plan.route]
    in_sight = [hex for hex in view.knowledge.in_sight if view.world.is_land(hex)]
    recalled = [hex for hex in sorted(view.knowledge.sightings) if view.at(hex).owner]
    wishes = [position(hex) for hex in (*threats, *near_forces, *routes, *in_sight, *recalled)]
    columns, rows = zip(*map(position, own), strict=True)
    top, bottom = _span(rows, [wish[1] for wish in wishes], LEAST_ROWS, MOST_ROWS, board.rows)
    # A tall picture is widened, which keeps it to about one screen.
    least = min(MOST_COLUMNS - 2, max(LEAST_COLUMNS, bottom - top))
    left, right = _span(columns, [wish[0] for wish in wishes], least, MOST_COLUMNS, board.columns)
    return _box([name(column, row) for column in range(left, right + 1) for row in (top, bottom)])


def _span(needed: Iterable[int], wished: Iterable[int], least: int, most: int, edge: int) -> Span:
    low, high = min(needed := list(needed)), max(needed)
    for place in wished:
        if max(high, place) - min(low, place) < most:
            low, high = min(low, place), max(high, place)
    while high - low + 1 < min(least, edge):
        low, high = max(1, low - 1), min(edge, high + 1)
    return low, high


def _box(hexes: list[Hex]) -> Box:
    return Box.around([centre(hex) for hex in hexes], margin=1)
