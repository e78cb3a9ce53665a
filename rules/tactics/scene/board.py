"""The ground: cells, roads, buildings and the rulers along the edges."""

from collections.abc import Iterator, Mapping

from rules.boards import squares
from rules.boards.squares import Cell
from rules.kernel.languages import capitalised
from rules.kernel.scene import Area, Line, Pen, Point, Side, Stroke, Token
from rules.tactics.scene import badges
from rules.tactics.scene.drawing import CELL
from rules.tactics.scene.landscape import BUILDINGS, GROUNDS, LOT, ROAD
from rules.tactics.tables import BUILDING_POINTS
from rules.tactics.texts import _
from rules.tactics.view import View
from rules.tactics.words import is_being_captured, occupied, side_name, terrain_name

_MARGIN = 0.33  # from the map's edge to the middle of a ruler


def at(cell: Cell, right: float = 0, down: float = 0) -> Point:
    """A point of a cell, in hundredths of its side from the middle."""
    column, row = squares.position(cell)
    return round((column - 0.5 + right / 100) * CELL, 3), round((row - 0.5 + down / 100) * CELL, 3)


def areas(view: View) -> Iterator[Area]:
    is_foggy = view.viewer in view.sides and view.stage == "turn"
    in_sight = set(view.in_sight)
    covered = occupied(view)
    for cell, terrain in view.ground.cells.items():
        owner = view.buildings[cell].owner if cell in view.buildings else ""
        zone = view.zones.get(cell, "") if view.stage == "setup" and view.rules.mode == "war" else ""
        title = [cell, capitalised(terrain_name(view, cell))]
        if terrain.is_building:
            title.append(side_name(view, owner) if owner else _("neutral"))
        yield Area(
            cell,
            (at(cell, -50, -50), at(cell, 50, -50), at(cell, 50, 50), at(cell, -50, 50)),
            at(cell),
            GROUNDS.get(terrain.name, LOT),
            label="" if cell in covered else cell,
            label_at=at(cell, -24, -36),
            title=" · ".join(title),
            owner=zone or owner or None,
            fog="unknown" if is_foggy and cell not in in_sight else "sight",
            details=tuple(_details(view, cell, cell in in_sight, zone)),
        )


def _details(view: View, cell: Cell, is_seen: bool, zone: str) -> Iterator[str]:
    yield _("In sight") if is_seen else _("Out of sight")
    yield _("Defence {n}.", n=view.ground[cell].defence)
    if view.rules.fog and view.ground[cell].is_cover:
        yield _("Only seen into from the next cell.")
    if is_being_captured(view, cell):
        yield _("Being captured: {points} of {full} left.", points=view.buildings[cell].points, full=BUILDING_POINTS)
    if zone:
        yield _("{side} deploys here.", side=side_name(view, zone))


def roads(view: View) -> Iterator[Line]:
    """Each joins the roads beside it. One that would end there runs on to the buildings beside it."""
    board, ground = view.ground.board, view.ground
    for cell, terrain in ground.cells.items():
        if terrain.name != "road":
            continue
        beside = {step: board.towards(cell, way) for way, step in _EDGES.items()}
        ends = [step for step, near in beside.items() if near and ground[near].name == "road"]
        if len(ends) < 2:
            ends += [step for step, near in beside.items() if near and ground[near].is_building]
        for right, down in ends or [(-25, 0), (25, 0)]:
            yield Line((at(cell, right, down), at(cell)), ROAD)


_EDGES = dict(zip(squares.DIRECTIONS, ((0, -50), (50, 0), (0, 50), (-50, 0)), strict=True))


def buildings(view: View, sides: Mapping[str, Side]) -> Iterator[Token]:
    """One that a unit stands on shrinks into a corner: behind the unit, it would blur its outline."""
    covered = occupied(view)
    for cell, building in view.buildings.items():
        symbol, owner = BUILDINGS[view.ground[cell].name], building.owner or None
        if cell in covered:
            yield Token("", symbol, at(cell, -30, -30), cell, owner, size=CELL * 0.45, fixed=True)
            continue
        yield Token("", symbol, at(cell, 0, 3), cell, owner, size=CELL * 0.95, fixed=True)
        if owner:
            side = sides[owner]
            yield Token("", side.emblem, at(cell, 32, 32), cell, owner, side.initials, size=0.75, fixed=True)


def frame(view: View) -> Line:
    """Under the rulers. It hides the surf of a shore that runs off the map."""
    near, right, bottom = -_MARGIN, view.ground.board.columns * CELL + _MARGIN, view.ground.board.rows * CELL + _MARGIN
    corners = (near, near), (right, near), (right, bottom), (near, bottom), (near, near)
    return Line(corners, Pen("frame", (Stroke("#232c38", 2 * _MARGIN),)))


def rulers(view: View) -> Iterator[Token]:
    board = view.ground.board
    for column in range(1, board.columns + 1):
        for y in -_MARGIN, board.rows * CELL + _MARGIN:
            letter = squares.name(column, 1)[0]
            yield Token("", badges.RULER, ((column - 0.5) * CELL, y), label=letter, size=0.8, fixed=True)
    for row in range(1, board.rows + 1):
        for x in -_MARGIN, board.columns * CELL + _MARGIN:
            yield Token("", badges.RULER, (x, (row - 0.5) * CELL), label=str(row), size=0.8, fixed=True)
