"""What an override that is being given by taps can point to next."""

from collections.abc import Sequence

from rules.kernel.seats import split_id
from rules.kernel.verbs import Order
from rules.tactics.overrides.verbs import full_id
from rules.tactics.state import State
from rules.tactics.tables import UNITS


def override_targets(state: State, begun: Order, kind: str) -> Sequence[str] | None:
    side, id = split_id(begun["unit"])
    units = state.sides[side].units if side in state.sides else {}
    moved = units.get(id) if begun.verb == "MOVE" else None
    placed = moved.kind if moved else UNITS.get(begun["type"])
    if kind == "piece" and moved:
        return [full_id(side, unit.id) for unit in units.values() if moved.kind.class_ in unit.kind.carries]
    if kind == "cell" and placed:
        taken = state.occupants()
        return [cell for cell in state.ground.costs(placed.gear) if cell not in taken]
    return list(state.buildings) if kind == "cell" and begun.verb in ("OWNER", "CAPTURE") else None
