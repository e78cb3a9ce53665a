"""What happens to the game and its sides. Funds and meters are told to their side alone."""

from rules.boards.squares import Cell
from rules.kernel.events import Event
from rules.kernel.seats import Seat, SeatId
from rules.tactics.events.units import leave
from rules.tactics.ground import Ground
from rules.tactics.scenario import Rules
from rules.tactics.state import Building, Downfall, Outcome, Side, State
from rules.tactics.tables import Weather


class GameOpened(Event, frozen=True, kw_only=True, tag="tactics.game_opened"):
    rules: Rules
    ground: Ground
    seats: tuple[Seat, ...]
    owners: dict[Cell, SeatId]  # of every building
    zones: dict[Cell, SeatId]
    funds: int  # of each side

    def apply(self, state: State) -> None:
        state.rules, state.ground = self.rules, self.ground
        state.zones, state.first_owners = dict(self.zones), dict(self.owners)
        state.buildings = {cell: Building(owner) for cell, owner in self.owners.items()}
        state.sides = {
            seat.id: Side(id=seat.id, name=seat.name, is_bot=seat.is_bot, funds=self.funds, owners=dict(self.owners))
            for seat in self.seats
        }


class PlayOrderSet(Event, frozen=True, kw_only=True, tag="tactics.play_order_set"):
    order: tuple[SeatId, ...]
    faces: dict[SeatId, tuple[int, ...]] = {}  # each side's die, then those that broke its ties

    def apply(self, state: State) -> None:
        state.order = self.order


class GeneralChosen(Event, frozen=True, kw_only=True, tag="tactics.general_chosen"):
    side: SeatId
    power: str

    def apply(self, state: State) -> None:
        state.sides[self.side].general = self.power


class TurnOpened(Event, frozen=True, kw_only=True, tag="tactics.turn_opened"):
    round: int
    side: SeatId

    def apply(self, state: State) -> None:
        state.round, state.active = self.round, self.side
        state.powers.pop(self.side, None)


class WeatherSet(Event, frozen=True, kw_only=True, tag="tactics.weather_set"):
    weather: Weather

    def apply(self, state: State) -> None:
        state.weather = self.weather


class PowerUsed(Event, frozen=True, kw_only=True, tag="tactics.power_used"):
    side: SeatId
    power: str
    cost: int

    def apply(self, state: State) -> None:
        state.sides[self.side].meter -= self.cost
        state.powers[self.side] = self.power


class TerrainChanged(Event, frozen=True, kw_only=True, tag="tactics.terrain_changed"):
    """One kind of building becomes another, as a fallen HQ becomes a city."""

    cell: Cell
    terrain: str

    def apply(self, state: State) -> None:
        state.ground = state.ground.changed(self.cell, self.terrain)


class SideEliminated(Event, frozen=True, kw_only=True, tag="tactics.side_eliminated"):
    """Its units vanish. Who took its HQ, and so its buildings, is for those who see it."""

    side: SeatId
    cause: Downfall

    def apply(self, state: State) -> None:
        side = state.sides[self.side]
        for unit in side.units.values():
            leave(state, unit)
            side.surrendered += unit.kind.cost * unit.hp
        side.is_out, side.units = True, {}
        state.powers.pop(self.side, None)
        for other in state.sides.values():
            other.contacts = {label: seen for label, seen in other.contacts.items() if seen.side != self.side}
            other.lost = {label: seen for label, seen in other.lost.items() if seen.side != self.side}


class GameEnded(Event, frozen=True, kw_only=True, tag="tactics.game_ended"):
    outcome: Outcome

    def apply(self, state: State) -> None:
        state.outcome = self.outcome


class IncomeCollected(Event, frozen=True, kw_only=True, tag="tactics.income_collected"):
    side: SeatId
    amount: int

    def apply(self, state: State) -> None:
        state.sides[self.side].funds += self.amount


class ChangeLost(Event, frozen=True, kw_only=True, tag="tactics.change_lost"):
    """What was left of the budget of a war."""

    side: SeatId
    amount: int

    def apply(self, state: State) -> None:
        state.sides[self.side].funds -= self.amount


class MeterFilled(Event, frozen=True, kw_only=True, tag="tactics.meter_filled"):
    side: SeatId
    amount: int

    def apply(self, state: State) -> None:
        state.sides[self.side].meter += self.amount


class OwnerChanged(Event, frozen=True, kw_only=True, tag="tactics.owner_changed"):
    """Told to nobody: each side has its own sighting of it."""

    cell: Cell
    owner: SeatId  # empty for neutral
    points: int  # a third side's capture goes on

    def apply(self, state: State) -> None:
        state.buildings[self.cell] = Building(self.owner, self.points)
