"""Battles, and what they cost."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.kernel.events import Event
from rules.kernel.seats import SeatId
from rules.warmachine.game.events.armies import (
    ArmyFact,
)
from rules.warmachine.game.state import ArmyId, State, Wounded
from rules.warmachine.game.tables import Fatigue
from rules.warmachine.results import Fate

BattleKind = Literal["field", "sally", "assault"]


class Arrayed(Event, frozen=True, kw_only=True, tag="warmachine.arrayed"):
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


class BattleFought(Event, frozen=True, kw_only=True, tag="warmachine.battle_fought"):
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


class BattleAvoided(Event, frozen=True, kw_only=True, tag="warmachine.battle_avoided"):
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
