"""What one side alone is told: what it sees, its fights, its cards and its standing orders."""

from typing import Literal, TypedDict

from rules.kernel.events import Event
from rules.kernel.seats import SeatId
from rules.operations.accounts import Account
from rules.operations.state import Clash, Sighting, State
from rules.operations.world import RegionId


class OfSide(Event, frozen=True, kw_only=True):
    side: SeatId


class ToSide(TypedDict):
    audience: tuple[SeatId, ...]
    side: SeatId


def to(seat: SeatId) -> ToSide:
    return {"audience": (seat,), "side": seat}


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
        side.issue(self.id)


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
        state.sides[self.side].issue(self.id)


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
