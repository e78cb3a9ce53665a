"""The part of the world that a mailed map shows."""

from collections.abc import Collection

from rules.boards.hexes import Hex, centre, name, position
from rules.empires.plans import Plan
from rules.empires.view import View
from rules.kernel.scene import Box

# In columns and rows. A phone shows EASY columns well, and lettering is only just legible at MOST.
LEAST = 7, 6
EASY = 9, 11
MOST = 11, 14


def focus(view: View, plans: Collection[Plan], aims: Collection[Hex]) -> Box | None:
    """All the seat's lands, pieces and next steps; then, while they fit, what it faces, sees, plans and recalls.

    `aims` are the other hexes that its orders point to. With nothing of its own, or at the end, it gets the world.
    """
    own = [*view.lands(), *(fleet.hex for fleet in view.realm.fleets.values())]
    own += [hex for plan in plans for hex in (plan.force.hex, plan.ends_at, plan.scouts, plan.otherwise) if hex]
    if not own or view.winners is not None:
        return None
    own += aims
    world, in_sight = view.world, view.knowledge.in_sight
    urgent = [hex for hex in in_sight if view.at(hex).banners or view.at(hex).fleets]
    urgent += [hex for plan in plans for hex in world.board.neighbours(plan.force.hex) if world.is_land(hex)]
    useful = [*filter(world.is_land, in_sight), *(hex for plan in plans for hex in plan.route), *in_sight]
    useful += [hex for hex in sorted(view.knowledge.sightings) if view.at(hex).owner]

    def span(axis: int, least: int, edge: int) -> tuple[int, int]:
        places = [position(hex)[axis] for hex in own]
        low, high = min(places), max(places)
        for wished, most in (urgent, MOST[axis]), (useful, EASY[axis]):
            for place in dict.fromkeys(position(hex)[axis] for hex in wished):
                if max(high, place) - min(low, place) < most:
                    low, high = min(low, place), max(high, place)
        while high - low + 1 < min(least, edge):
            low, high = max(1, low - 1), min(edge, high + 1)
        return low, high

    top, bottom = span(1, LEAST[1], world.rows)
    # A tall picture is widened, which keeps it to about one screen.
    left, right = span(0, max(LEAST[0], min(EASY[0] - 1, bottom - top - 1)), world.columns)
    rim = [centre(name(column, row)) for column in range(left, right + 1) for row in (top, bottom)]
    return Box.around(rim, margin=1.06)
