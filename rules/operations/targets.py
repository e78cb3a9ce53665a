"""What an order that is being given by taps will probably point to next."""

from collections.abc import Sequence

from rules.kernel.verbs import Order
from rules.operations import routes
from rules.operations.control import has_hangar
from rules.operations.shortcuts import shores
from rules.operations.state import State, Unit
from rules.operations.view import View, imagine

_AIR_VERBS = "STRIKE", "COVER", "REBASE"


def targets(view: View, begun: Order, kind: str) -> Sequence[str] | None:
    if not view.is_to_play:
        return None
    state = imagine(view)
    own = state.sides[view.viewer]
    if kind == "unit":
        pool = own.waiting if begun.verb == "PLACE" else own.units
        return [id for id, unit in pool.items() if _suits(state, unit, begun.verb)]
    if kind == "card" and begun.verb == "REACT":
        return [id for id, card in own.hand.items() if view.world.cards[card].phase == "battle"]
    if kind != "region":
        return None
    if begun.verb == "SHELTER":
        return [id for id in view.fortresses if view.holder(id) == view.viewer]
    if begun.verb == "FALLBACK" and begun["region"]:
        return [id for id in routes.land_neighbours(state, begun["region"]) if view.owners[id] == view.viewer]
    if begun.verb == "PLACE" and begun["unit"] in own.waiting:
        return own.waiting[begun["unit"]].entries
    named = (unit for unit in own.units.values() if unit.id in begun.all("unit") or unit.region == begun["stack"])
    units = [unit for unit in named if _suits(state, unit, begun.verb)]
    return _regions(view, state, begun, units) if units else None


def _suits(state: State, unit: Unit, verb: str) -> bool:
    kind = state.kind(unit)
    if verb in _AIR_VERBS:
        return kind.domain == "air"
    return {
        "MOVE": kind.domain != "air" and kind.move > 0,
        "SHIP": kind.domain == "land" and state.has(unit.side, "port", unit.region),
        "ASSAULT": kind.domain == "land",
        "EXPLOIT": kind.domain == "land" and kind.move > 0,
        "REPLACE": unit.hp < kind.hp,
        "PLACE": unit.due <= state.turn,
    }.get(verb, True)


def _regions(view: View, state: State, begun: Order, units: list[Unit]) -> list[str] | None:
    first = units[0]
    match begun.verb:
        case "MOVE":
            return list(
                routes.reach(state, [unit for unit in units if state.kind(unit).domain == state.kind(first).domain])
            )
        case "SHIP":
            return shores(state, first)
        case "STRIKE":
            return [
                id
                for id in routes.in_range(state, first)
                if id in view.enemies or view.owners.get(id) not in (None, view.viewer)
            ]
        case "COVER":
            held = {unit.region for unit in view.units.values()}
            built = {
                id for id, region in view.world.regions.items() if region.is_built and view.holder(id) == view.viewer
            }
            return [id for id in routes.in_range(state, first) if id in held | built]
        case "REBASE":
            reach = routes.in_range(state, first, view.world.defaults.rebase_range)
            return [id for id in reach if id != first.region and has_hangar(state, view.viewer, id)]
    return None
