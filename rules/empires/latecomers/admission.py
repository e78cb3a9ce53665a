"""A latecomer's lands, army and truce."""

from collections.abc import Iterator
from statistics import median_high

from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.empires.diplomacy.state import Bond, Pact
from rules.empires.founding.army import Army, Roster
from rules.empires.founding.realms import posts, provision, raise_army, settle
from rules.empires.latecomers.events import RealmArrived, SiteCleared, TruceImposed
from rules.empires.latecomers.sites import homeland
from rules.empires.sight import survey
from rules.empires.state import State
from rules.empires.view import view
from rules.kernel.dice import Dice
from rules.kernel.events import EVERYONE, Event
from rules.kernel.scenarios import ScenarioError
from rules.kernel.seats import REFEREE, Seat, SeatId
from rules.kernel.verdicts import Impossible

TRUCE = 3  # deadlines


def admit(state: State, seat: Seat, site: Hex, dice: Dice) -> Iterator[Event]:
    rivals, forces = [realm.id for realm in state.realms_in_order()], _median_army(state)
    yield SiteCleared(hexes=tuple(homeland(view(state, REFEREE), site)))
    yield RealmArrived(audience=EVERYONE, realm=seat.id, seat=seat.name, is_bot=seat.is_bot, hex=site, truce=TRUCE)
    realm = state.realms[seat.id]
    yield from settle(state, realm, dice)
    yield from raise_army(state, realm, forces, posts(state, realm, len(forces)), dice)
    yield from provision(state, realm, dice.about(realm.id))
    for rival in sorted(rivals, key=list(state.realms).index):
        yield from _truce(state, realm.id, rival)
    yield from survey(state)


def _median_army(state: State) -> list[Roster]:
    """Rounded up to hundreds, which hides a rival's exact strength, then until it makes whole forces."""
    scenario = state.scenario
    median = median_high([realm.points for realm in state.realms_in_order()] or [scenario.army_points])
    least = -(-max(median, scenario.force_min) // 100) * 100
    for points in range(least, max(least, scenario.army_points) + scenario.force_max, 100):
        try:
            return Army(replace(scenario, army_points=points)).forces
        except (Impossible, ScenarioError):
            continue
    return Army(scenario).forces


def _truce(state: State, newcomer: SeatId, rival: SeatId) -> Iterator[Event]:
    pact = Pact(parties=(newcomer, rival), terms="peace", deadlines=TRUCE, offered=state.now.deadline)
    bond = Bond(pact, until=state.now.deadline + TRUCE - 1)
    for party in pact.parties:
        yield TruceImposed(audience=(party,), realm=party, id=state.realms[party].next_id("P"), bond=bond)
