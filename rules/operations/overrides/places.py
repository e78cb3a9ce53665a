"""Where the referee may put a unit."""

from rules.kernel.overrides import Refusal
from rules.operations.control import fortress_room, has_hangar
from rules.operations.state import State, Unit
from rules.operations.texts import _
from rules.operations.words import region_name, side_name, unit_name
from rules.operations.world import RegionId


def called(state: State, unit: Unit) -> str:
    """League U3 Armour"""
    return f"{side_name(state, unit.side)} {unit_name(state, unit)}"


def goes_inside(state: State, unit: Unit, region: RegionId) -> bool:
    return state.kind(unit).domain == "land" and state.is_besieged(region) and state.holder(region) == unit.side


def objection(state: State, unit: Unit, region: RegionId) -> Refusal | None:
    kind, enemy, is_sea = state.kind(unit), state.enemy_of(unit.side), state.world.is_sea(region)
    names = {"region": region_name(state, region), "side": side_name(state, unit.side)}
    held = Refusal(_("The enemy holds {region}.", **names), _("Move or remove its units first."))
    if kind.domain == "air":
        if not has_hangar(state, unit.side, region):
            return Refusal(_("{side} has no airfield with room at {region}.", **names))
    elif kind.domain == "sea":
        if not is_sea and not state.has(unit.side, "port", region):
            return Refusal(_("{region} is neither a sea nor a port of {side}.", **names))
        if is_sea and state.units_in(enemy, region, "sea"):
            return held
    elif is_sea:
        return Refusal(_("{region} is a sea.", **names))
    elif goes_inside(state, unit, region):
        if kind.stacking > fortress_room(state, unit.side, region):
            return Refusal(_("The fortress of {region} is full.", **names))
    elif state.units_in(enemy, region):
        return held
    elif not kind.holds_ground and state.owners[region] != unit.side:
        return Refusal(_("Only a combat unit can take {region}.", **names), _("Give the region with OWNER first."))
    elif kind.stacking > state.room(unit.side, region):
        return Refusal(_("{side} has no stacking room left at {region}.", **names))
    return None
