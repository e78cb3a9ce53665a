"""A sheet on the map, as it would be played if nothing were hidden."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.boards.table import CM, Point, along, length
from rules.kernel.scene import Arrow
from rules.skirmish.events import UnitPlaced
from rules.skirmish.reasons import explain
from rules.skirmish.rehearsal import Foreseen, Rehearsal
from rules.skirmish.scene import pieces, signs
from rules.skirmish.scene.table import at
from rules.skirmish.scene.tags import Piece
from rules.skirmish.view import View

GAP = 2 * CM  # so that a head is not hidden under whatever stands at the end


def arrows(view: View, lines: Sequence[Foreseen]) -> Iterator[Arrow]:
    drawn = []
    for line in lines:
        unit, title = line.order["unit"], explain(line.verdict)
        if len(line.route) > 1:
            pen = signs.ROUTE if line.order.verb == "MOVE" else signs.FERRY
            drawn.append(Arrow(unit, _stopping_short(line.route), pen, view.viewer, title))
        for label in line.forecasts if line.unit else ():
            assert line.unit
            pen = signs.AIM if line.order.verb == "FIRE" else signs.CHARGE
            drawn.append(Arrow(unit, _stopping_short((line.unit.at, view.contacts[label].at)), pen, view.viewer, title))
    yield from drawn


def _stopping_short(route: Sequence[Point]) -> tuple[tuple[float, float], ...]:
    whole = length(route)
    return tuple(map(at, along(route, max(whole - GAP, whole // 2, 1))))


def placements(view: View, lines: Sequence[Foreseen]) -> Iterator[Piece]:
    """A unit that is being bought has no id yet, so it goes by the point in its order."""
    for line in lines:
        if line.unit and line.verdict.reason in ("bought", "placed"):
            piece = pieces.own(view, line.unit, {}, line.unit.kind.ap)
            yield replace(piece, id=line.order["point"]) if line.order.verb == "BUY" else piece


def unplaced(view: View, rehearsal: Rehearsal, lines: Sequence[Foreseen]) -> Iterator[Piece]:
    """Survivors that the sheet leaves out, where they would be put."""
    sheet = [line.order for line in lines if line.verdict.outcome == "done"]
    for event in rehearsal.deployment.complete(sheet) if rehearsal.side.reserve else ():
        if isinstance(event, UnitPlaced) and event.origin == "survivor":
            yield pieces.own(view, event.unit, {}, event.unit.kind.ap)
