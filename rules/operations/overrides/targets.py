"""What an override that is being given by taps can point to next."""

from collections.abc import Sequence

from rules.kernel.seats import split_id
from rules.kernel.verbs import Order
from rules.operations.overrides.places import objection
from rules.operations.overrides.verbs import numbered, types
from rules.operations.state import State, Unit


def override_targets(state: State, begun: Order, kind: str) -> Sequence[str] | None:
    if kind == "title" and begun.verb == "DISCARD" and begun["side"] in state.sides:
        hand = state.sides[begun["side"]].hand.values()
        return [id for id, card in numbered("K", state.world.cards).items() if card in hand]
    if kind != "region":
        return None
    if unit := _placed(state, begun):
        return [id for id in state.links if id != unit.region and not objection(state, unit, id)]
    if begun.verb == "LINK" and begun["region"] in state.links:
        return list(state.links[begun["region"]])
    return list(state.owners) if begun.verb == "OWNER" else None


def _placed(state: State, begun: Order) -> Unit | None:
    seat, id = split_id(begun["unit"]) if begun["unit"] else (begun["side"], "")
    side, type = state.sides.get(seat), types(state).get(begun["type"])
    if side and type:
        return Unit(id="", side=seat, type=type, hp=1)
    return (side.units | side.waiting).get(id) if side else None
