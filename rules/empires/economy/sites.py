"""Where a realm may build and deploy."""

from rules.boards.hexes import Hex
from rules.empires.pieces import Force
from rules.empires.state import State
from rules.empires.territory import is_port
from rules.kernel.seats import SeatId
from rules.kernel.verdicts import Impossible


def held_by(state: State, realm: SeatId) -> list[Hex]:
    return sorted(hex for hex, land in state.lands.items() if land.owner == realm)


def owns(state: State, realm: SeatId, hex: Hex) -> bool:
    return hex in state.lands and state.lands[hex].owner == realm


def in_siege(state: State, force: Force) -> bool:
    """On either side of the walls."""
    return force.hex in state.sieges and not force.aboard


def is_open(state: State, realm: SeatId, hex: Hex) -> bool:
    """Whether it is a settlement of the realm's that troops can come and go from."""
    return owns(state, realm, hex) and state.lands[hex].feeds > 0 and hex not in state.sieges


def require_open(state: State, realm: SeatId, hex: Hex) -> None:
    if not is_open(state, realm, hex):
        is_besieged = owns(state, realm, hex) and hex in state.sieges
        raise Impossible("site-besieged" if is_besieged else "site-unsettled", hex=hex)


def mainland(state: State, realm: SeatId) -> list[Hex]:
    """The hexes joined to the capital by the realm's own, nearest first. All others are overseas."""
    capital = state.banners[realm].capital
    starts = [capital] if owns(state, realm, capital) else []
    return [hex for hex, _steps in state.world.board.spread(starts, lambda hex: owns(state, realm, hex))]


def depot(state: State, realm: SeatId) -> Hex | None:
    """Where recruits gather: the capital or, if it is besieged, the nearest settlement that is not."""
    hexes = [*mainland(state, realm), *held_by(state, realm)]
    return next((hex for hex in hexes if is_open(state, realm, hex)), None)


def require_berth(state: State, realm: SeatId, hex: Hex) -> None:
    """A port, or the sea beside an overseas settlement where a force could be landed."""
    if is_open(state, realm, hex) and is_port(state, hex):
        return
    joined = mainland(state, realm)
    shores = [near for near in state.world.board.neighbours(hex) if is_open(state, realm, near) and near not in joined]
    if state.world.tiles[hex].terrain != "sea" or not shores:
        raise Impossible("no-berth", hex=hex)
    if any(state.treaties.stance(realm, fleet.realm) == "war" for fleet in state.fleets_at(hex)):
        raise Impossible("berth-taken", hex=hex)
