"""What happens in a game.

An event that holds the id of a unit or of a card in hand goes to its side alone. The enemy learns what it sees
through `Sighted`, and through its own copy of each fight's account.
"""

from typing import Literal, TypedDict

from msgspec.structs import replace

from rules.kernel.events import Event
from rules.kernel.seats import Seat, SeatId
from rules.operations.accounts import Account
from rules.operations.scenario import Incident
from rules.operations.state import Clash, Fortress, Lasting, Outcome, Side, Sighting, State, Unit
from rules.operations.world import Links, RegionId, World

Journey = Literal["march", "sail", "ship", "land", "exploit", "retreat", "return", "rebase", "flee", "referee"]
Harm = Literal["battle", "attrition", "effect", "flee", "reembark", "referee"]
Loss = Harm | Literal["overrun", "trapped", "surrender", "cargo", "spent"]

# Told to everyone.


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


# Told to everyone, or to the side whose private event it comes from.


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


# Told to one side.


class OfSide(Event, frozen=True, kw_only=True):
    side: SeatId


class ToSide(TypedDict):
    audience: tuple[SeatId, ...]
    side: SeatId


def to(seat: SeatId) -> ToSide:
    return {"audience": (seat,), "side": seat}


def _issue(side: Side, id: str) -> None:
    side.issued[id[0]] = max(side.issued.get(id[0], 0), int(id[1:]))


class Sighted(OfSide, frozen=True, kw_only=True, tag="operations.sighted"):
    in_sight: tuple[RegionId, ...]
    sightings: dict[RegionId, Sighting]

    def apply(self, state: State) -> None:
        side = state.sides[self.side]
        side.in_sight, side.sightings = self.in_sight, dict(self.sightings)


class Fought(OfSide, frozen=True, kw_only=True, tag="operations.fought"):
    """Each side has its copy. What the fight cost follows in events of its own."""

    account: Account

    def apply(self, state: State) -> None:
        account = self.account
        winner = account.loser and state.enemy_of(account.loser)
        state.sides[self.side].clashes.append(Clash(account.region, account.action, winner, state.half))


class SiegeRolled(OfSide, frozen=True, kw_only=True, tag="operations.siege_rolled"):
    """Each side has its copy. The besieger's lacks the modifiers that would tell who is inside, and how they fare."""

    region: RegionId
    besieger: SeatId
    nth: int
    die: int
    modifiers: dict[Literal["fatigue", "artillery", "effect", "leader", "sea"], int]
    surrenders: bool

    def apply(self, state: State) -> None:
        state.fortresses[self.region].rolls = self.nth


class FortressWorn(OfSide, frozen=True, kw_only=True, tag="operations.fortress_worn"):
    region: RegionId
    garrison: int
    shortages: int

    def apply(self, state: State) -> None:
        fortress = state.fortresses[self.region]
        fortress.garrison, fortress.shortages = self.garrison, self.shortages


class ReplacementsChanged(OfSide, frozen=True, kw_only=True, tag="operations.replacements_changed"):
    by: int
    nation: str = ""
    cause: Literal["income", "spent", "effect", "referee"]

    def apply(self, state: State) -> None:
        points = state.sides[self.side].replacements
        points[self.nation] = points.get(self.nation, 0) + self.by


class CardDrawn(OfSide, frozen=True, kw_only=True, tag="operations.card_drawn"):
    id: str
    card: str
    reshuffles: bool = False  # the discards became the deck first

    def apply(self, state: State) -> None:
        side = state.sides[self.side]
        if self.reshuffles:
            side.deck, side.discards = sorted(side.deck + side.discards), []
        side.deck.remove(self.card)
        side.hand[self.id] = self.card
        _issue(side, self.id)


class CardDiscarded(OfSide, frozen=True, kw_only=True, tag="operations.card_discarded"):
    id: str
    card: str
    cause: Literal["played", "excess", "referee"]
    for_good: bool = False

    def apply(self, state: State) -> None:
        side = state.sides[self.side]
        del side.hand[self.id]
        side.reactions.pop(self.id, None)
        if not self.for_good:
            side.discards.append(self.card)


class ChoiceOffered(OfSide, frozen=True, kw_only=True, tag="operations.choice_offered"):
    id: str
    incident: str

    def apply(self, state: State) -> None:
        state.sides[self.side].choices[self.id] = self.incident
        _issue(state.sides[self.side], self.id)


class ChoiceMade(OfSide, frozen=True, kw_only=True, tag="operations.choice_made"):
    id: str
    incident: str
    option: int  # from 1
    by_silence: bool = False

    def apply(self, state: State) -> None:
        del state.sides[self.side].choices[self.id]


class RetreatSet(OfSide, frozen=True, kw_only=True, tag="operations.retreat_set"):
    region: str  # or EVERYWHERE
    losses: int | None

    def apply(self, state: State) -> None:
        retreats = state.sides[self.side].retreats
        retreats.pop(self.region, None)
        retreats.update({} if self.losses is None else {self.region: self.losses})


class FallbackSet(OfSide, frozen=True, kw_only=True, tag="operations.fallback_set"):
    region: RegionId
    refuge: RegionId  # none ends it

    def apply(self, state: State) -> None:
        fallbacks = state.sides[self.side].fallbacks
        fallbacks.pop(self.region, None)
        fallbacks.update({self.region: self.refuge} if self.refuge else {})


class ShelterSet(OfSide, frozen=True, kw_only=True, tag="operations.shelter_set"):
    region: RegionId
    is_on: bool

    def apply(self, state: State) -> None:
        side = state.sides[self.side]
        side.stays_out = [id for id in side.stays_out if id != self.region] + ([] if self.is_on else [self.region])


class ReactionSet(OfSide, frozen=True, kw_only=True, tag="operations.reaction_set"):
    id: str
    region: str  # or EVERYWHERE; none ends it

    def apply(self, state: State) -> None:
        reactions = state.sides[self.side].reactions
        reactions.pop(self.id, None)
        reactions.update({self.id: self.region} if self.region else {})


class UnitRaised(OfSide, frozen=True, kw_only=True, tag="operations.unit_raised"):
    """On the map if it has a region, and else among the reinforcements."""

    unit: Unit

    def apply(self, state: State) -> None:
        side = state.sides[self.side]
        (side.units if self.unit.region else side.waiting)[self.unit.id] = replace(self.unit)
        _issue(side, self.unit.id)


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
