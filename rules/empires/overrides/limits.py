"""Limits of the rules, which the referee may break with a warning."""

from collections.abc import Iterator

from rules.empires.faults import name_of
from rules.empires.limits import largest_force, most_provisions
from rules.empires.pieces import Force
from rules.empires.sea.transport import berths
from rules.empires.state import State
from rules.empires.texts import _
from rules.empires.war.parties import inside
from rules.empires.war.sieges import SHELTER
from rules.kernel.overrides import Caution


def excesses(state: State) -> Iterator[Caution]:
    for realm in state.realms.values():
        for force in realm.forces.values():
            yield from _force(state, force)
        for fleet in realm.fleets.values():
            name = name_of(state, fleet)
            if (room := berths(realm, fleet)) < 0:
                cause = _("{fleet} carries {n} points too many.", fleet=name, n=-room)
                yield Caution(cause, _("They will drown if it loses a ship."))
            if any(state.treaties.stance(realm.id, other.realm) == "war" for other in state.fleets_at(fleet.hex)):
                yield Caution(_("{fleet} shares {hex} with an enemy fleet.", fleet=name, hex=fleet.hex))
    for hex in state.sieges:
        if len(inside(state, hex)) > (room := SHELTER.get(state.lands[hex].settlement, 0)):
            yield Caution(_("The walls of {hex} should shelter only {n} forces.", hex=hex, n=room))


def _force(state: State, force: Force) -> Iterator[Caution]:
    scenario, name = state.scenario, name_of(state, force)
    if force.points > (most := largest_force(scenario, force.units.values())):
        yield Caution(_("{force} has {n} points, over the limit of {most}.", force=name, n=force.points, most=most))
    if force.points < (least := scenario.smallest_force):
        cause = _("{force} has {n} points, under the minimum of {least}.", force=name, n=force.points, least=least)
        yield Caution(cause, _("It will merge with a force in its hex, if one has room."))
    if force.provisions > (most := most_provisions(scenario, force)):
        yield Caution(_("{force} should carry only {n} provisions.", force=name, n=most))
    land = None if force.aboard else state.lands.get(force.hex)
    if land and land.owner and not state.welcomes(force.hex, force.realm) and force.hex not in state.sieges:
        cause = _("{force} stands at {hex} without its owner's leave.", force=name, hex=force.hex)
        yield Caution(cause, _("If it stays, then at the deadline it attacks the place or is sent home."))
