"""Razed hexes rise again, and go to their strongest neighbour."""

from collections.abc import Iterator

from rules.boards.hexes import Hex
from rules.empires.economy.events import RecoveryRolled
from rules.empires.economy.tables import RECOVERY
from rules.empires.lands import INDEPENDENT, REQUISITION
from rules.empires.state import State
from rules.empires.territory import annex
from rules.kernel.dice import Dice
from rules.kernel.events import Event
from rules.kernel.seats import SeatId

_RANKS = (None, "barren", "village", "fortress", "city", "capital")


def recovery(state: State, dice: Dice) -> Iterator[Event]:
    # This winter's dragons flew at the deadline before. Claims are weighed first, so that no hex's place in the list
    # matters.
    ruins = sorted(hex for hex, land in state.lands.items() if land.razed and land.burnt_on != state.now.turn - 1)
    for hex, claims in [(hex, _claims(state, hex)) for hex in ruins]:
        roll = dice.about(hex).roll(RECOVERY.die, RECOVERY.rule)
        is_walled = state.lands[hex].settlement in ("fortress", "city", "capital")
        recovered = RECOVERY[roll] == "anything" or (RECOVERY[roll] != "nothing" and not is_walled)
        heir = _heir(state, hex, claims) if recovered else ""
        yield RecoveryRolled(audience=tuple(claims), hex=hex, roll=roll, recovered=recovered, heir=heir)
        if heir:
            yield from annex(state, hex, heir, dice, "recovery")


def _claims(state: State, hex: Hex) -> dict[SeatId, int]:
    """The rank of each realm's best hex beside this one."""
    claims: dict[SeatId, int] = {}
    for land in filter(None, map(state.lands.get, state.world.board.neighbours(hex))):
        if land.owner in state.realms:
            claims[land.owner] = max(claims.get(land.owner, 0), _RANKS.index(land.settlement))
    return claims


def _heir(state: State, hex: Hex, claims: dict[SeatId, int]) -> str:
    settlement = state.lands[hex].settlement
    if settlement is None:
        return ""  # it has yet to be explored
    best = [realm for realm, rank in claims.items() if rank == max(claims.values())]
    return best[0] if len(best) == 1 else INDEPENDENT if REQUISITION[settlement] else ""
