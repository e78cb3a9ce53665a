"""What only the referee can bring about."""

from msgspec.structs import replace

from rules.kernel.events import Event
from rules.kernel.seats import SeatId
from rules.operations.events import OfSide, OfUnit
from rules.operations.state import Fortress, State, Unit
from rules.operations.world import RegionId, rank


class UnitGranted(OfSide, frozen=True, kw_only=True, tag="operations.unit_granted"):
    """A new unit, or a reinforcement that comes at once."""

    unit: Unit

    def apply(self, state: State) -> None:
        side, id = state.sides[self.side], self.unit.id
        side.waiting.pop(id, None)
        side.units = dict(sorted((side.units | {id: replace(self.unit)}).items(), key=lambda item: rank(item[0])))
        side.issued["U"] = max(side.issued.get("U", 0), int(id[1:]))


class UnitWithheld(OfUnit, frozen=True, kw_only=True, tag="operations.unit_withheld"):
    """A reinforcement that will never come."""

    def apply(self, state: State) -> None:
        del state.sides[self.side].waiting[self.unit]


class UnitAmended(OfUnit, frozen=True, kw_only=True, tag="operations.unit_amended"):
    hp: int | None = None
    unsupplied: int | None = None
    is_entrenched: bool | None = None

    def apply(self, state: State) -> None:
        side = state.sides[self.side]
        unit = side.waiting.get(self.unit) or side.units[self.unit]
        unit.hp = self.hp or unit.hp
        unit.unsupplied = unit.unsupplied if self.unsupplied is None else self.unsupplied
        unit.is_entrenched = unit.is_entrenched if self.is_entrenched is None else self.is_entrenched


class RegionGranted(Event, frozen=True, kw_only=True, tag="operations.region_granted"):
    region: RegionId
    owner: SeatId
    garrison: int | None = None  # of its fortress

    def apply(self, state: State) -> None:
        state.owners[self.region] = self.owner
        if self.garrison is not None:
            state.fortresses[self.region] = Fortress(holder=self.owner, garrison=self.garrison)


class LinkAmended(Event, frozen=True, kw_only=True, tag="operations.link_amended"):
    between: tuple[RegionId, RegionId]
    kind: str

    def apply(self, state: State) -> None:
        here, there = self.between
        state.links[here][there] = state.links[there][here] = self.kind


class PointsAmended(Event, frozen=True, kw_only=True, tag="operations.points_amended"):
    side: SeatId
    before: int
    after: int

    def apply(self, state: State) -> None:
        state.sides[self.side].bonus += self.after - self.before


class CardDealt(OfSide, frozen=True, kw_only=True, tag="operations.card_dealt"):
    id: str
    card: str

    def apply(self, state: State) -> None:
        side = state.sides[self.side]
        if pile := next((pile for pile in (side.deck, side.discards) if self.card in pile), None):
            pile.remove(self.card)
        side.hand[self.id], side.issued["C"] = self.card, int(self.id[1:])


class IncidentForced(Event, frozen=True, kw_only=True, tag="operations.incident_forced"):
    """The event itself follows."""

    incident: str


class LimitAmended(Event, frozen=True, kw_only=True, tag="operations.limit_amended"):
    turns: int

    def apply(self, state: State) -> None:
        state.world = replace(state.world, frame=replace(state.world.frame, turns=self.turns))


OVERRIDE_EVENTS: tuple[type[Event], ...] = (
    *(UnitGranted, UnitWithheld, UnitAmended, RegionGranted, LinkAmended),
    *(PointsAmended, CardDealt, IncidentForced, LimitAmended),
)
