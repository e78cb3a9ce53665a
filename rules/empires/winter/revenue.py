"""The levying of taxes."""

from collections.abc import Iterator

from rules.empires.events.calendar import CrownsChanged
from rules.empires.state import State
from rules.empires.winter.country import Country, country
from rules.empires.winter.events import Account, BooksClosed, Due, RevenueReckoned
from rules.empires.winter.state import Unpaid, Winter
from rules.kernel.events import Event


def account(lands: Country, winter: Winter) -> Account:
    """A settlement pays if a chain of the realm's hexes joins it to the capital or, given a ship, to a port."""
    ships = sum(fleet.ships for fleet in lands.realm.fleets.values())
    roots = [hex for hex in lands.lands if hex == lands.capital or (ships and lands.is_port(hex))]
    linked = {hex for hex, _steps in lands.world.board.spread(roots, lands.holds)}
    dues = []
    for hex in lands.lands:
        if (seen := lands.at(hex)).settlement and seen.feeds:
            unpaid: Unpaid | None = "besieged" if seen.besieger else None if hex in linked else "isolated"
            dues.append(Due(hex, seen.settlement, winter.stricken.get(hex, unpaid)))
    return Account(dues=tuple(dues), ships=ships, windfalls=dict(winter.windfalls.get(lands.realm.id, {})))


def revenue(state: State) -> Iterator[Event]:
    for realm in state.realms_in_order():
        owed = account(country(state, realm.id), state.winter)
        yield RevenueReckoned(audience=(realm.id,), realm=realm.id, account=owed)
        if owed.total:
            yield CrownsChanged(audience=(realm.id,), realm=realm.id, change=owed.total, cause="revenue")
    yield BooksClosed()
