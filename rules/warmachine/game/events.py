"""What happens in the game. An event that names an army is told to its owner alone. Days run from 1 to 7."""

from typing import Literal, TypedDict

from msgspec import Struct
from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.kernel.events import Event
from rules.kernel.seats import SeatId
from rules.warmachine.game.country import Country
from rules.warmachine.game.scenario import Terms
from rules.warmachine.game.state import Army, ArmyId, Ending, Policies, Side, State, Town, Wounded
from rules.warmachine.game.tables import MOST_FOOD, Fatigue
from rules.warmachine.results import Fate

TRAIL = 4  # hexes: enough for two of the longest retreats

# Where a day's food came from. A garrison lives on "siege" (priests or stores) until its "famine".
Meal = Literal["town", "forage", "rations", "none", "siege", "famine"]
BattleKind = Literal["field", "sally", "assault"]


class Fact(Event, frozen=True, kw_only=True):
    def apply(self, state: State) -> None:
        """News alone changes nothing."""


def apply(state: State, event: Event) -> None:
    if isinstance(event, Fact):
        event.apply(state)


class ArmyFact(Fact, frozen=True, kw_only=True):
    seat: SeatId
    army: ArmyId

    def subject(self, state: State) -> Army:
        return state.find(self.seat, self.army)

    def amend(self, state: State, **changes: object) -> None:
        state.amend(self.seat, self.army, **changes)


class About(TypedDict):
    audience: tuple[SeatId, ...]
    seat: SeatId
    army: ArmyId


def about(army: Army) -> About:
    return About(audience=(army.seat,), seat=army.seat, army=army.id)


class WarDeclared(Fact, frozen=True, kw_only=True, tag="warmachine.war_declared"):
    """Told to nobody: it holds every town's stores."""

    terms: Terms
    country: Country
    towns: tuple[Town, ...]
    names: dict[SeatId, str]

    def apply(self, state: State) -> None:
        state.terms, state.country = self.terms, self.country
        state.towns = {town.hex: town for town in self.towns}
        state.sides = {seat: Side(name=name) for seat, name in self.names.items()}


class ArmyRaised(Fact, frozen=True, kw_only=True, tag="warmachine.army_raised"):
    army: Army

    def apply(self, state: State) -> None:
        side = state.sides[self.army.seat]
        side.armies[self.army.id] = self.army
        side.raised += 1


class PoliciesSet(ArmyFact, frozen=True, kw_only=True, tag="warmachine.policies_set"):
    policies: Policies

    def apply(self, state: State) -> None:
        self.amend(state, policies=self.policies)


class Marched(ArmyFact, frozen=True, kw_only=True, tag="warmachine.marched"):
    day: int
    start: Hex
    to: Hex

    def apply(self, state: State) -> None:
        army = self.subject(state)
        self.amend(state, hex=self.to, trail=(*army.trail, self.start)[-TRAIL:], track=(*army.track, self.start))


class MarchTallied(ArmyFact, frozen=True, kw_only=True, tag="warmachine.march_tallied"):
    """Book-keeping: what it carries into next week, which is nothing once it has halted."""

    tally: int = 0
    heading: tuple[Hex, ...] = ()

    def apply(self, state: State) -> None:
        self.amend(state, tally=self.tally, heading=self.heading)


class Ate(ArmyFact, frozen=True, kw_only=True, tag="warmachine.ate"):
    """Its evening, unless nothing changed. `rolls` has the forage die, and the die for its days of rest."""

    day: int
    meal: Meal
    food: int
    hunger: int = 0
    rest: int = 0

    def apply(self, state: State) -> None:
        self.amend(state, food=self.food, hunger=self.hunger, rest=self.rest)


class FatigueChanged(ArmyFact, frozen=True, kw_only=True, tag="warmachine.fatigue_changed"):
    day: int
    fatigue: Fatigue
    cause: Literal["hunger", "rest"]

    def apply(self, state: State) -> None:
        self.amend(state, fatigue=self.fatigue)


class Arrayed(Fact, frozen=True, kw_only=True, tag="warmachine.arrayed"):
    """A side's own part in the BattleFought that follows."""

    seat: SeatId
    day: int
    hex: Hex
    armies: tuple[ArmyId, ...]
    working: tuple[tuple[str, int], ...]  # the terms of its total, by the codes that `term_name` takes


class Part(Struct, frozen=True, kw_only=True):
    """What both sides learn of one of them."""

    seat: SeatId
    size: int
    total: int
    tactic: str
    roll: int
    fate: Fate
    is_spared: bool = False


class BattleFought(Fact, frozen=True, kw_only=True, tag="warmachine.battle_fought"):
    day: int
    hex: Hex
    kind: BattleKind
    round: int = 1
    a: Part
    b: Part
    winner: SeatId | None
    difference: int
    row: str

    def apply(self, state: State) -> None:
        state.battles = tuple(sorted({*state.battles, self.hex}))


class BattleAvoided(Fact, frozen=True, kw_only=True, tag="warmachine.battle_avoided"):
    """In round 2, the loser of the first got away."""

    day: int
    hex: Hex
    round: int = 1
    withdrew: tuple[SeatId, ...]


class LossesTaken(ArmyFact, frozen=True, kw_only=True, tag="warmachine.losses_taken"):
    """An army's share of the BattleFought before it."""

    day: int
    dead: int
    wounded: Wounded | None = None
    fatigue: Fatigue
    has_won: bool = False
    spared_until: int = 0

    def apply(self, state: State) -> None:
        army = self.subject(state)
        state.sides[self.seat].lost += self.dead
        self.amend(
            state,
            heads=army.heads - self.dead - (self.wounded.heads if self.wounded else 0),
            wounded=(*army.wounded, self.wounded) if self.wounded else army.wounded,
            fatigue=self.fatigue,
            rest=army.rest if self.fatigue == army.fatigue else 0,
            has_won=army.has_won or self.has_won,
            spared_until=max(army.spared_until, self.spared_until),
        )


class Retreated(ArmyFact, frozen=True, kw_only=True, tag="warmachine.retreated"):
    """With no path, a sally went back behind its walls, and has INSIDE on again."""

    day: int
    start: Hex
    path: tuple[Hex, ...] = ()
    trail: tuple[Hex, ...] = ()  # what is left of it

    def apply(self, state: State) -> None:
        army = self.subject(state)
        if self.path:
            self.amend(state, hex=self.path[-1], trail=self.trail, track=(*army.track, self.start, *self.path[:-1]))
        else:
            self.amend(state, policies=replace(army.policies, inside=True))


class Routed(ArmyFact, frozen=True, kw_only=True, tag="warmachine.routed"):
    day: int
    hex: Hex
    back: int  # at the end of this turn
    cause: Literal["battle", "blocked", "stormed"]

    def apply(self, state: State) -> None:
        side = state.sides[self.seat]
        side.routed[self.army] = side.armies.pop(self.army)
        self.amend(
            state, back=self.back, fatigue="E", rest=0, hunger=0, famine=0, tally=0, heading=(), trail=(), track=()
        )


class Rallied(ArmyFact, frozen=True, kw_only=True, tag="warmachine.rallied"):
    """A routed army is back, rested and fed."""

    hex: Hex

    def apply(self, state: State) -> None:
        side = state.sides[self.seat]
        side.enlist(replace(side.routed.pop(self.army), hex=self.hex, back=0, fatigue="N", food=MOST_FOOD))


class Disbanded(ArmyFact, frozen=True, kw_only=True, tag="warmachine.disbanded"):
    """With no heads left, it was destroyed. Its wounded go with it."""

    day: int
    hex: Hex
    name: str = ""
    heads: int

    def apply(self, state: State) -> None:
        side = state.sides[self.seat]
        army = side.armies.pop(self.army, None) or side.routed.pop(self.army)
        side.lost += army.heads + sum(wounded.heads for wounded in army.wounded)


class WoundedReturned(ArmyFact, frozen=True, kw_only=True, tag="warmachine.wounded_returned"):
    heads: int

    def apply(self, state: State) -> None:
        army = self.subject(state)
        self.amend(state, heads=army.heads + self.heads, wounded=tuple(w for w in army.wounded if w.back > state.turn))


class TownTaken(Fact, frozen=True, kw_only=True, tag="warmachine.town_taken"):
    """Within the week, only those who were there are told: its day would betray an army that is out of sight."""

    day: int  # 0 outside the week
    hex: Hex
    seat: SeatId
    loser: SeatId | None = None

    def apply(self, state: State) -> None:
        state.amend_town(self.hex, owner=self.seat)


class TownProclaimed(Fact, frozen=True, kw_only=True, tag="warmachine.town_proclaimed"):
    """Told to all at the week's end, of a town whose owner is not the one that it began with."""

    hex: Hex
    seat: SeatId
    loser: SeatId | None = None


class SiegeLaid(Fact, frozen=True, kw_only=True, tag="warmachine.siege_laid"):
    day: int  # 0 outside the week
    hex: Hex
    besieger: SeatId

    def apply(self, state: State) -> None:
        state.amend_town(self.hex, siege=0)


class SiegeWentOn(Fact, frozen=True, kw_only=True, tag="warmachine.siege_went_on"):
    hex: Hex
    besieger: SeatId
    weeks: int

    def apply(self, state: State) -> None:
        state.amend_town(self.hex, siege=self.weeks)


class SiegeEnded(Fact, frozen=True, kw_only=True, tag="warmachine.siege_ended"):
    """The besiegers have gone, or else the garrison has, and a TownTaken follows."""

    day: int  # 0 outside the week
    hex: Hex
    besieger: SeatId
    has_fallen: bool = False

    def apply(self, state: State) -> None:
        state.amend_town(self.hex, siege=None)
        for army in state.armies():
            if army.hex == self.hex:
                state.amend(army.seat, army.id, famine=0)


class StoresEaten(Fact, frozen=True, kw_only=True, tag="warmachine.stores_eaten"):
    hex: Hex
    left: int

    def apply(self, state: State) -> None:
        state.amend_town(self.hex, stores=self.left)


class Starved(ArmyFact, frozen=True, kw_only=True, tag="warmachine.starved"):
    hex: Hex
    dead: int
    fatigue: Fatigue
    morale_lost: int  # this week

    def apply(self, state: State) -> None:
        army = self.subject(state)
        state.sides[self.seat].lost += self.dead
        famine = army.famine + self.morale_lost
        self.amend(state, heads=army.heads - self.dead, fatigue=self.fatigue, rest=0, famine=famine)


class WeekBegan(Fact, frozen=True, kw_only=True, tag="warmachine.week_began"):
    turn: int

    def apply(self, state: State) -> None:
        state.battles = ()
        for army in state.armies():
            state.amend(army.seat, army.id, track=())


class WeekEnded(Fact, frozen=True, kw_only=True, tag="warmachine.week_ended"):
    """Unless the war did."""

    turn: int

    def apply(self, state: State) -> None:
        state.turn = self.turn + 1


class TermsAmended(Fact, frozen=True, kw_only=True, tag="warmachine.terms_amended"):
    terms: Terms

    def apply(self, state: State) -> None:
        state.terms = self.terms


class WarEnded(Fact, frozen=True, kw_only=True, tag="warmachine.war_ended"):
    ending: Ending

    def apply(self, state: State) -> None:
        state.ending = self.ending


EVENTS: tuple[type[Fact], ...] = (
    WarDeclared, ArmyRaised, PoliciesSet, Marched, MarchTallied, Ate, FatigueChanged, Arrayed, BattleFought,
    BattleAvoided, LossesTaken, Retreated, Routed, Rallied, Disbanded, WoundedReturned, TownTaken, TownProclaimed,
    SiegeLaid, SiegeWentOn, SiegeEnded, StoresEaten, Starved, WeekBegan, WeekEnded, TermsAmended, WarEnded,
)  # fmt: skip
