"""What an order that is being given by taps will probably point to next."""

from collections.abc import Sequence

from rules.boards.squares import Cell, distance
from rules.kernel.verbs import Order
from rules.tactics import fire, movement
from rules.tactics.state import Unit
from rules.tactics.tables import UNITS
from rules.tactics.view import View


def targets(view: View, begun: Order, kind: str) -> Sequence[str] | None:
    """The rest of the sheet is not known here, so a unit that may move first is taken to be anywhere it can go."""
    if not view.is_to_play:
        return None
    unit = view.units.get(begun["unit"])
    match begun.verb, kind:
        case "BUY", "cell":
            return _sites(view, begun["type"])
        case "MOVE", "cell" if unit:
            return [cell for cell in _stands(view, unit) if cell != unit.cell]
        case "UNLOAD", "cell" if unit and unit.aboard:
            transport, open = view.units[unit.aboard], view.ground.costs(unit.kind.gear)
            stands = [cell for cell in _stands(view, transport) if movement.can_unload(view, transport, cell)]
            near = {cell for stand in stands for cell in view.ground.board.neighbours(stand)}
            return [cell for cell in open if cell in near]
        case "FIRE", "contact" if unit:
            return _prey(view, unit)
        case "FIRE", "cell":
            return []
        case "LOAD", "unit" if unit:
            return [id for id, other in view.units.items() if unit.kind.class_ in other.kind.carries]
        case verb, "unit":
            return [id for id, each in view.units.items() if _might(view, each, verb)]
    return None


def _might(view: View, unit: Unit, verb: str) -> bool:
    has_transport = any(unit.kind.class_ in other.kind.carries for other in view.units.values())
    if unit.aboard:
        return verb in ("UNLOAD", "REPAIR")
    return {
        "FIRE": unit.kind.is_armed,
        "CAPTURE": unit.kind.class_ == "infantry",
        "DIVE": unit.kind.class_ == "submarine" and not unit.is_dived,
        "SURFACE": unit.is_dived,
        "LOAD": has_transport,
        "UNLOAD": has_transport,
    }.get(verb, True)


def _stands(view: View, unit: Unit) -> list[Cell]:
    enemies = {contact.cell for contact in view.contacts.values()}
    return [] if unit.aboard else list(movement.reach(view, unit, enemies))


def _prey(view: View, unit: Unit) -> list[str]:
    stands, ranges = [unit.cell] if unit.kind.is_indirect else _stands(view, unit), fire.ranges(view, unit)
    return [
        enemy.id
        for enemy in view.enemies()
        if fire.best_shot(view, unit, enemy) and any(distance(cell, enemy.cell) in ranges for cell in stands)
    ]


def _sites(view: View, type: str) -> list[Cell]:
    kind = UNITS.get(type)
    taken = {unit.cell for unit in (*view.units.values(), *view.enemies())}
    if view.stage == "setup":
        zone = (cell for cell, side in view.zones.items() if side == view.viewer and cell not in taken)
        return [cell for cell in zone if not kind or kind.gear in view.ground[cell].costs]
    own = (cell for cell, building in view.buildings.items() if building.owner == view.viewer and cell not in taken)
    factories = [cell for cell in own if view.rules.mode == "conquest" and view.ground[cell].builds]
    return [cell for cell in factories if not kind or view.ground[cell].builds == kind.domain]
