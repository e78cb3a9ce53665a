"""An army on the march and at rest."""

from typing import Literal, TypedDict

from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.kernel.events import Event
from rules.kernel.seats import SeatId
from rules.warmachine.game.state import Army, ArmyId, Policies, State
from rules.warmachine.game.tables import MOST_FOOD, Fatigue

TRAIL = 4  # hexes: enough for two of the longest retreats
# Where a day's food came from. A garrison lives on "siege" (priests or stores) until its "famine".
Meal = Literal["town", "forage", "rations", "none", "siege", "famine"]


class ArmyFact(Event, frozen=True, kw_only=True):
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


class ArmyRaised(Event, frozen=True, kw_only=True, tag="warmachine.army_raised"):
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
