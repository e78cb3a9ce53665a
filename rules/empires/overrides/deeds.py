"""What the overrides share. Each is a generator over a copy of the state, so it may give up half way."""

from rules.boards.hexes import Hex
from rules.empires.lands import Land
from rules.empires.overrides.ids import pieces_of_all
from rules.empires.overrides.verbs import OVERRIDES
from rules.empires.pieces import Fleet, Force, Realm
from rules.empires.state import State
from rules.empires.texts import _
from rules.empires.view import view
from rules.kernel.overrides import Refusal
from rules.kernel.parser import Parser
from rules.kernel.seats import REFEREE, SeatId, split_id
from rules.kernel.verbs import Named, Order

_PARSER = Parser(OVERRIDES)


def first(state: State, line: str) -> str:
    """A fix that is another override."""
    things = {**pieces_of_all(view(state, REFEREE)), "seat": {id: Named(b.seat) for id, b in state.banners.items()}}
    return _("First: {order}", order=_PARSER.spell(line, things))


def realm_in(state: State, seat: SeatId) -> Realm:
    if state.banners[seat].is_out:
        raise Refusal(_("{realm} is already out.", realm=state.banners[seat].seat))
    return state.realms[seat]


def force_in(state: State, order: Order) -> Force:
    return state.force(*split_id(order["force"]))


def fleet_in(state: State, order: Order) -> Fleet:
    realm, id = split_id(order["fleet"])
    return state.realms[realm].fleets[id]


def land_at(state: State, hex: Hex) -> Land:
    if hex not in state.lands:
        raise Refusal(_("{hex} is sea or swamp.", hex=hex), first(state, f"TERRAIN {hex} PLAINS"))
    return state.lands[hex]


def told_to(state: State, *owners: str) -> tuple[SeatId, ...]:
    """Those of them that are realms."""
    return tuple(owner for owner in dict.fromkeys(owners) if owner in state.realms)
