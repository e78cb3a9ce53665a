"""A viewer's map, with a sheet's orders on it."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import median_low

from rules.boards.squares import position
from rules.kernel import heraldry
from rules.kernel.languages import capitalised
from rules.kernel.scene import Box, Key, Scene, Side
from rules.kernel.verbs import Order
from rules.tactics.names import TERRAIN_NAMES, UNIT_NAMES
from rules.tactics.rehearsal import Foreseen, rehearse
from rules.tactics.scene import badges, board, orders
from rules.tactics.scene.drawing import CELL
from rules.tactics.scene.landscape import BUILDINGS, GROUNDS, ROAD_SAMPLE
from rules.tactics.scene.pieces import pieces
from rules.tactics.scene.silhouettes import silhouette
from rules.tactics.texts import _
from rules.tactics.view import View
from rules.tactics.words import WEATHER_NAMES, round_name

WINDOW, WHOLE = 10, 12  # cells across: as many as a finger taps easily on a phone, and at most


def scene(view: View, sheet: Sequence[Order]) -> Scene:
    sides = heraldry.sides({id: side.name for id, side in view.sides.items()}, view.viewer)
    lines = rehearse(view, sheet)
    arrows, signs = orders.drawn(view, lines)
    facts = [_funds(view, lines)] if view.viewer in sides and view.rules.mode != "battle" else []
    facts += [WEATHER_NAMES[view.weather]()] if view.weather != "clear" else []
    return Scene(
        round_name(view),
        " · ".join(facts),
        areas=tuple(board.areas(view)),
        lines=(*board.roads(view), board.frame(view)),
        tokens=(*board.rulers(view), *board.buildings(view, sides), *pieces(view, sides), *signs),
        arrows=tuple(arrows),
        sides=tuple(sides.values()),
        legend=tuple(_legend(view, sides)),
        focus=_focus(view),
        is_mailed_whole=True,
        label_size=0.72,
    )


def _funds(view: View, lines: Sequence[Foreseen]) -> str:
    if left := [line.verdict.facts["funds"] for line in lines if line.verdict.reason == "bought"]:
        return _("Funds {left} of {n}", left=left[-1], n=view.funds)
    return _("Funds {n}", n=view.funds)


def _focus(view: View) -> Box | None:
    """Around the middle of the viewer's army or, until it has one, of its buildings."""
    grid = view.ground.board
    own = [unit.cell for unit in view.units.values()]
    own = own or [cell for cell, building in view.buildings.items() if building.owner == view.viewer]
    if not own or view.stage == "over" or max(grid.columns, grid.rows) <= WHOLE:
        return None
    left, top = (
        max(0, min(median_low(position(cell)[axis] for cell in own) - (WINDOW + 1) // 2, edge - WINDOW))
        for axis, edge in enumerate((grid.columns, grid.rows))
    )
    return Box(left * CELL - 0.5, top * CELL - 0.5, WINDOW * CELL + 1, WINDOW * CELL + 1)


def _legend(view: View, sides: Mapping[str, Side]) -> Iterator[Key]:
    yield from (Key(side.name, side) for side in sides.values())
    yield from (Key(name(), silhouette(type, west)) for type, name in UNIT_NAMES.items() for west in (False, True))
    yield Key(_("Your unit"), badges.OWN_TAG, "U1")
    yield Key(
        _("Enemy") if view.viewer in sides else _("Unit"), badges.ENEMY_TAG, "X1" if view.viewer in sides else "U1"
    )
    yield Key(_("Last seen"), badges.LOST_TAG, "X1?")
    for symbol, sample in (badges.HEALTHY, "10"), (badges.WOUNDED, "7"), (badges.CRIPPLED, "2"):
        yield Key(_("HP"), symbol, sample)
    yield Key(_("Capture points left"), badges.CAPTURE, "10")
    yield Key(_("Loaded"), badges.CARGO)
    yield Key(_("Dived"), badges.DIVED)
    yield Key(_("Low ammo"), badges.LOW_AMMO)
    yield Key(_("Low fuel"), badges.LOW_FUEL)
    yield Key(_("Route"), badges.ROUTE)
    yield Key(_("Loads or unloads"), badges.FERRY)
    yield Key(_("Shot"), badges.SHOT)
    yield Key(_("Target"), badges.AIM)
    yield Key(_("Will capture"), badges.WILL_CAPTURE)
    yield Key(_("Purchase"), badges.NEW_TAG, "+")
    yield from (Key(capitalised(TERRAIN_NAMES[name]()), symbol) for name, symbol in BUILDINGS.items())
    for name, ground in GROUNDS.items():
        yield Key(capitalised(TERRAIN_NAMES[name]()), ROAD_SAMPLE if name == "road" else ground)
    yield Key(_("Out of sight"), "unknown")
