"""Sieges begun and lifted, pacts ended, and realms dissolved."""

from msgspec.structs import replace

from rules.empires.armies import refuge
from rules.empires.diplomacy.events import PublicPactEnded
from rules.empires.events.armies import RouteSet
from rules.empires.events.base import about
from rules.empires.faults import name_of
from rules.empires.overrides.deeds import first, force_in, land_at, realm_in, told_to
from rules.empires.overrides.events import PactVoided
from rules.empires.overrides.pieces import put
from rules.empires.pieces import Force
from rules.empires.sight import reveal
from rules.empires.state import State
from rules.empires.territory import put_to_sea
from rules.empires.texts import _
from rules.empires.war import sieges
from rules.empires.war.events import SiegeLaid, SiegeWore, WallsManned
from rules.empires.war.parties import has_levy, inside, is_foe, outside
from rules.empires.winter.succession import fall
from rules.kernel.events import EVERYONE
from rules.kernel.overrides import Deed, Refusal
from rules.kernel.seats import split_id
from rules.kernel.verbs import Order

LEVY_FOOD = 2  # the middle of the 1D3 that is rolled in play


def besiege(state: State, order: Order) -> Deed:
    force, hex, land = force_in(state, order), order["hex"], land_at(state, order["hex"])
    realm, stance = force.realm, state.treaties.stance
    if land.razed or land.settlement not in sieges.SHELTER:
        raise Refusal(_("{hex} has no walls: only a fortress, a city or a capital can be besieged.", hex=hex))
    if not is_foe(state, realm, hex):
        raise Refusal(_("{realm} is not at war with whoever holds {hex}.", realm=state.banners[realm].seat, hex=hex))
    if hex in state.sieges:
        yield from put(state, force, hex)
        return
    defenders = [f for f in state.enemies_at(hex, realm) if stance(f.realm, land.owner) == "alliance"]
    if has_levy(state, hex) and land.garrison is None:
        raise Refusal(_("The garrison of {hex} has not mustered yet.", hex=hex), first(state, f"GARRISON {hex} 600"))
    if not has_levy(state, hex) and not defenders:
        raise Refusal(_("Nobody defends {hex}.", hex=hex), _("Move a force inside first, or set the hex's owner."))
    yield from put(state, force, hex)
    if force.route:
        yield RouteSet(**about(force))
    for defender in defenders:
        yield WallsManned(**about(defender), inside=True)
    within = dict.fromkeys(defender.realm for defender in defenders)
    yield SiegeLaid(audience=told_to(state, realm, land.owner, *within), hex=hex, besieger=realm)
    if has_levy(state, hex):
        yield SiegeWore(hex=hex, siege=replace(state.sieges[hex], food=LEVY_FOOD))
    # As in play, both sides can count.
    yield from reveal(state, realm, defenders, "siege", roster=False)
    for seat in within:
        yield from reveal(state, seat, sieges.besiegers(state, hex), "siege", roster=False)


def lift(state: State, order: Order) -> Deed:
    hex = order["hex"]
    if hex not in state.sieges:
        raise Refusal(_("Nobody besieges {hex}.", hex=hex))
    garrison = inside(state, hex)
    camp = [
        force
        for force in outside(state, hex)
        if is_foe(state, force.realm, hex) or any(other in garrison for other in state.enemies_at(hex, force.realm))
    ]
    yield from sieges.lift(state, hex)
    for force in camp:
        yield from _send_home(state, force)


def _send_home(state: State, force: Force) -> Deed:
    home = refuge(state, force.realm, force.hex)
    if home is None:
        cause = _("{force} has no hex of its own to go back to.", force=name_of(state, force))
        raise Refusal(cause, _("Move or remove it first."))
    return put(state, force, home)


def _guests(state: State) -> list[Force]:
    """Those in another's land by its leave."""
    return [
        force
        for force in state.forces_in_order()
        if not force.aboard and state.lands[force.hex].owner != force.realm and state.welcomes(force.hex, force.realm)
    ]


def _turn_out(state: State, guests: list[Force]) -> Deed:
    """Left where they are, they would take their host's land at the deadline."""
    for force in filter(state.stands, guests):
        if not state.welcomes(force.hex, force.realm):
            yield from _send_home(state, force)
    for hex in [hex for hex in state.occupants if hex in state.lands]:
        yield from put_to_sea(state, hex)


def void(state: State, order: Order) -> Deed:
    (seat, id), treaties, guests = split_id(order["pact"]), state.treaties, _guests(state)
    bond = treaties.bonds.get(seat, {}).get(id)
    pact = bond.pact if bond else treaties.offers[seat][id]
    for party in pact.parties:
        yield PactVoided(audience=(party,), realm=party, id=treaties.id_of(party, pact), pact=pact)
    if bond and pact.is_public:
        yield PublicPactEnded(audience=EVERYONE, bond=bond)
    yield from _turn_out(state, guests)


def dissolve(state: State, order: Order) -> Deed:
    realm, guests = realm_in(state, order["realm"]), _guests(state)
    if len(state.realms_in_order()) == 1:
        raise Refusal(_("The last realm cannot be dissolved."))
    yield from fall(state, realm, is_dissolved=True)
    yield from _turn_out(state, guests)
