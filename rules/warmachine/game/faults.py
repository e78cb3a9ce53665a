"""Positions that no play could lead to."""

from collections.abc import Iterator

from rules.warmachine.game.state import State
from rules.warmachine.game.tables import LEAST_HEADS, MOST_ARMIES
from rules.warmachine.texts import _


def faults(state: State) -> Iterator[str]:
    for side in state.sides.values():
        if not side.armies and not state.ending:
            yield _("{side} has no army on the map.", side=side.name)
        if len(side.armies) + len(side.routed) > MOST_ARMIES:
            yield _("{side} has more than {most} armies.", side=side.name, most=MOST_ARMIES)
    for army in state.armies():
        who, town = f"{state.sides[army.seat].name} {army.id}", state.towns.get(army.hex)
        enemies = state.armies_at(army.hex, state.enemy(army.seat))
        if not state.country.is_land(army.hex):
            yield _("{army} is in the water.", army=who)
        if army.heads < LEAST_HEADS:
            yield _("{army} has fewer than {least} heads.", army=who, least=LEAST_HEADS)
        if enemies and not (town and (town.shelters(army) or all(map(town.shelters, enemies)))):
            yield _("Both sides are in {hex}, with no walls between them.", hex=army.hex)
        elif town and ((town.siege is not None) != bool(enemies) or not (enemies or town.owner == army.seat)):
            yield _("The owner or the siege of {town} does not match the armies there.", town=town.name)
