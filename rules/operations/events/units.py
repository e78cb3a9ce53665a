"""What becomes of a unit. Only its own side is told."""

from typing import Literal

from msgspec.structs import replace

from rules.operations.events.sides import OfSide, ToSide
from rules.operations.state import State, Unit
from rules.operations.world import RegionId

Journey = Literal["march", "sail", "ship", "land", "exploit", "retreat", "return", "rebase", "flee", "referee"]
Harm = Literal["battle", "attrition", "effect", "flee", "reembark", "referee"]
Loss = Harm | Literal["overrun", "trapped", "surrender", "cargo", "spent"]


class UnitRaised(OfSide, frozen=True, kw_only=True, tag="operations.unit_raised"):
    """On the map if it has a region, and else among the reinforcements."""

    unit: Unit

    def apply(self, state: State) -> None:
        side = state.sides[self.side]
        (side.units if self.unit.region else side.waiting)[self.unit.id] = replace(self.unit)
        side.issue(self.unit.id)


class OfUnit(OfSide, frozen=True, kw_only=True):
    unit: str
    type: str

    def subject(self, state: State) -> Unit:
        return state.sides[self.side].units[self.unit]


class AboutUnit(ToSide):
    unit: str
    type: str


def about(unit: Unit) -> AboutUnit:
    return {"audience": (unit.side,), "side": unit.side, "unit": unit.id, "type": unit.type}


class UnitArrived(OfUnit, frozen=True, kw_only=True, tag="operations.unit_arrived"):
    region: RegionId

    def apply(self, state: State) -> None:
        side = state.sides[self.side]
        unit = side.waiting.pop(self.unit)
        unit.region, unit.due, unit.entries = self.region, 0, ()
        side.units = dict(sorted([*side.units.items(), (unit.id, unit)], key=lambda item: int(item[0][1:])))


class UnitMoved(OfUnit, frozen=True, kw_only=True, tag="operations.unit_moved"):
    route: tuple[RegionId, ...]  # from where it stood
    cause: Journey

    def apply(self, state: State) -> None:
        unit = self.subject(state)
        unit.region, unit.is_entrenched, unit.is_inside = self.route[-1], False, False


class UnitSheltered(OfUnit, frozen=True, kw_only=True, tag="operations.unit_sheltered"):
    region: RegionId
    is_inside: bool

    def apply(self, state: State) -> None:
        unit = self.subject(state)
        unit.is_inside, unit.is_entrenched = self.is_inside, False


class UnitEntrenched(OfUnit, frozen=True, kw_only=True, tag="operations.unit_entrenched"):
    def apply(self, state: State) -> None:
        self.subject(state).is_entrenched = True


class SupplyChanged(OfUnit, frozen=True, kw_only=True, tag="operations.supply_changed"):
    region: RegionId
    unsupplied: int

    def apply(self, state: State) -> None:
        self.subject(state).unsupplied = self.unsupplied


class CoverSet(OfUnit, frozen=True, kw_only=True, tag="operations.cover_set"):
    region: RegionId  # none ends it

    def apply(self, state: State) -> None:
        self.subject(state).cover = self.region


class UnitHurt(OfUnit, frozen=True, kw_only=True, tag="operations.unit_hurt"):
    region: RegionId
    hp: int  # that it has left
    cause: Harm

    def apply(self, state: State) -> None:
        self.subject(state).hp = self.hp


class UnitRestored(OfUnit, frozen=True, kw_only=True, tag="operations.unit_restored"):
    hp: int

    def apply(self, state: State) -> None:
        self.subject(state).hp = self.hp


class UnitLost(OfUnit, frozen=True, kw_only=True, tag="operations.unit_lost"):
    region: RegionId
    cause: Loss

    def apply(self, state: State) -> None:
        del state.sides[self.side].units[self.unit]
