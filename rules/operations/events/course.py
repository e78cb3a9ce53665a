"""The course of the game. Everyone is told, but for what comes of a private event."""

from typing import Literal

from rules.kernel.events import Event
from rules.kernel.seats import Seat, SeatId
from rules.operations.scenario import Incident
from rules.operations.state import Fortress, Lasting, Outcome, Side, State
from rules.operations.world import Links, RegionId, World


class GameOpened(Event, frozen=True, kw_only=True, tag="operations.game_opened"):
    world: World
    links: Links
    seats: tuple[Seat, ...]

    def apply(self, state: State) -> None:
        world = state.world = self.world
        state.links = {id: dict(neighbours) for id, neighbours in self.links.items()}
        state.owners = {id: region.owner for id, region in world.regions.items() if not world.is_sea(id)}
        state.fortresses = {
            id: Fortress(holder=region.owner, garrison=world.defaults.garrison_hp)
            for id, region in world.regions.items()
            if region.fortress is not None
        }
        state.sides = {
            seat.id: Side(id=seat.id, name=seat.name, is_bot=seat.is_bot, deck=sorted(world.camps[seat.id].deck))
            for seat in self.seats
        }


class TurnOpened(Event, frozen=True, kw_only=True, tag="operations.turn_opened"):
    turn: int
    half: int
    side: SeatId

    def apply(self, state: State) -> None:
        state.turn, state.half, state.active = self.turn, self.half, self.side
        # What ends now is kept for the look round that closes its last half-turn.
        state.lasting = [one for one in state.lasting if one.until >= self.half]
        for side in state.sides.values():
            side.clashes = [clash for clash in side.clashes if clash.half >= self.half - 2]


class OwnerChanged(Event, frozen=True, kw_only=True, tag="operations.owner_changed"):
    region: RegionId
    owner: SeatId
    before: SeatId

    def apply(self, state: State) -> None:
        state.owners[self.region] = self.owner


class FortressChanged(Event, frozen=True, kw_only=True, tag="operations.fortress_changed"):
    """A siege is over, one way or the other, and the fortress has a fresh garrison."""

    region: RegionId
    holder: SeatId
    cause: Literal["relieved", "surrendered", "stormed", "empty", "referee"]
    garrison: int

    def apply(self, state: State) -> None:
        state.fortresses[self.region] = Fortress(holder=self.holder, garrison=self.garrison)


class LinkSet(Event, frozen=True, kw_only=True, tag="operations.link_set"):
    between: tuple[RegionId, RegionId]
    kind: str

    def apply(self, state: State) -> None:
        here, there = self.between
        state.links[here][there] = state.links[there][here] = self.kind


class PointsScored(Event, frozen=True, kw_only=True, tag="operations.points_scored"):
    side: SeatId
    kills: int = 0
    bonus: int = 0

    def apply(self, state: State) -> None:
        state.sides[self.side].kills += self.kills
        state.sides[self.side].bonus += self.bonus


class CardPlayed(Event, frozen=True, kw_only=True, tag="operations.card_played"):
    side: SeatId
    card: str  # its id in the scenario
    region: RegionId = ""


class GameEnded(Event, frozen=True, kw_only=True, tag="operations.game_ended"):
    outcome: Outcome

    def apply(self, state: State) -> None:
        state.outcome = self.outcome


class IncidentListed(Event, frozen=True, kw_only=True, tag="operations.incident_listed"):
    incident: Incident

    def apply(self, state: State) -> None:
        state.incidents[self.incident.id] = self.incident


class IncidentFired(Event, frozen=True, kw_only=True, tag="operations.incident_fired"):
    incident: str

    def apply(self, state: State) -> None:
        if self.incident not in state.fired:
            state.fired.append(self.incident)


class EffectBegan(Event, frozen=True, kw_only=True, tag="operations.effect_began"):
    lasting: Lasting

    def apply(self, state: State) -> None:
        state.lasting.append(self.lasting)


class FlagSet(Event, frozen=True, kw_only=True, tag="operations.flag_set"):
    flag: str
    is_set: bool
    secret_of: SeatId = ""

    def apply(self, state: State) -> None:
        if self.is_set:
            state.flags[self.flag] = self.secret_of and state.flags.get(self.flag, self.secret_of)
        else:
            state.flags.pop(self.flag, None)
