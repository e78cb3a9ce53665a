"""The deed of each override, and what follows any of them."""

from collections.abc import Callable, Iterator

import msgspec

from rules.boards.hexes import Hex
from rules.empires.faults import find_faults
from rules.empires.overrides import hexes, pieces, showing, stores, strife, units
from rules.empires.overrides.limits import excesses
from rules.empires.state import State
from rules.empires.texts import _
from rules.empires.war import sieges
from rules.kernel.events import Event
from rules.kernel.overrides import Deed, Overrides, Refusal
from rules.kernel.verbs import Order

DEEDS: dict[str, Callable[[State, Order], Deed]] = {
    "MOVE": pieces.move,
    "CREATE": pieces.create,
    "EDIT": pieces.edit,
    "REMOVE": pieces.remove,
    "WOUND": units.wound,
    "HEAL": units.heal,
    "CAPTURE": units.capture,
    "FREE": units.free,
    "CROWNS": stores.crowns,
    "PROVISIONS": stores.provisions,
    "OWNER": hexes.owner,
    "SETTLEMENT": hexes.settlement,
    "GARRISON": hexes.garrison,
    "TERRAIN": hexes.terrain,
    "BESIEGE": strife.besiege,
    "LIFT": strife.lift,
    "VOID": strife.void,
    "SHOW": showing.show,
    "DISSOLVE": strife.dissolve,
}


def _aftermath(before: State, after: State) -> Deed:
    yield from _review_sieges(before, after)
    for battle in before.war.battles:
        if _field(before, battle.hex) != _field(after, battle.hex):
            cause = _("A battle is being fought at {hex}, between the forces that its sheets show.", hex=battle.hex)
            raise Refusal(cause, _("Make this change once the month is over, or annul the turn and make it before."))
    # Not left to the kernel, since these faults come with a fix.
    known = set(find_faults(before))
    if fault := next((fault for fault in find_faults(after) if fault not in known), None):
        raise Refusal(_("That would leave an impossible state. {fault}", fault=fault.cause), fault.fix)
    yield from showing.look_again(after)
    tolerated = set(excesses(before))
    yield from (caution for caution in excesses(after) if caution not in tolerated)


def _review_sieges(before: State, after: State) -> Iterator[Event]:
    """Only those that the override touched: in a paused month, others may be waiting for their review."""
    for hex in list(after.sieges):
        if _field(before, hex) != _field(after, hex):
            yield from sieges.review(after, hex)


def _field(state: State, hex: Hex) -> object:
    """All that a battle or a siege in the hex depends on."""
    land, forces = state.lands.get(hex), state.forces_at(hex)
    present = [*(force.realm for force in forces), land.owner if land else ""]
    return (
        state.world.tiles[hex],
        land and (land.owner, land.settlement, land.razed, land.garrison),
        state.sieges.get(hex),
        [(f.realm, f.id, f.inside, [msgspec.structs.replace(u, name="") for u in f.units.values()]) for f in forces],
        [state.treaties.stance(force.realm, other) for force in forces for other in present],
    )


REFEREEING = Overrides(DEEDS, _aftermath)
