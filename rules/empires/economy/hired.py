"""Mercenaries and allied units serve for one year."""

from collections.abc import Iterator

from rules.empires.armies import regroup
from rules.empires.economy.events import HiredLeft
from rules.empires.state import State
from rules.kernel.events import Event


def dismiss(state: State) -> Iterator[Event]:
    for realm in state.realms_in_order():
        forces = [force for force in realm.forces.values() if any(unit.hired for unit in force.units.values())]
        rosters = [*(force.units for force in forces), realm.recruits]
        if leaving := tuple(unit for roster in rosters for unit in roster.values() if unit.hired):
            yield HiredLeft(audience=(realm.id,), realm=realm.id, units=leaving)
        for force in filter(state.stands, forces):
            yield from regroup(state, force)
