"""One order's attack on one enemy unit, as each side knows it. The dead are taken off by `FiguresLost`."""

import msgspec
from msgspec.structs import replace

from rules.boards.table import Point
from rules.skirmish.events.units import UnitEvent
from rules.skirmish.state import State
from rules.skirmish.troops import Trace


class Shot(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One roll against one figure."""

    at: Point | None = None  # None for a figure under a blast that the shooter's side cannot see
    faces: tuple[int, ...]
    kills: bool = False
    # Of an unseen attacker's shot these are left out, since they would tell what it is.
    need: int = 0  # on the table, which the faces and modifiers together must reach
    modifiers: dict[str, int] = {}  # by cause: fog, snow, blizzard, night, uphill, leader
    in_cover: bool = False


class _Volley(UnitEvent, frozen=True, kw_only=True):
    shots: tuple[Shot, ...]
    origin: Point | None = None  # of the first shooter
    weapon: str = ""
    blast: int = 0  # across
    centres: tuple[Point, ...] = ()  # where it aimed, and put its blasts

    @property
    def kills(self) -> int:
        return sum(shot.kills for shot in self.shots)

    @property
    def dead(self) -> tuple[Point, ...]:
        return tuple(shot.at for shot in self.shots if shot.kills and shot.at)


class Fired(_Volley, frozen=True, kw_only=True, tag="skirmish.fired"):
    target: str  # a label
    target_type: str

    def apply(self, state: State) -> None:
        self.change(state, has_attacked=True)
        points = *filter(None, [self.origin]), self.centres[0]
        trace = Trace(turn=state.turn, kind="fire", points=points, blast=self.blast, dead=self.dead)
        state.sides[self.side].traces += (trace,)


class FiredOn(_Volley, frozen=True, kw_only=True, tag="skirmish.fired_on"):
    """Of an unseen attacker there is only the `bearing`."""

    attacker: str = ""  # a label
    attacker_type: str = ""
    bearing: str  # N, NE...: where the fire came from

    def apply(self, state: State) -> None:
        side = state.sides[self.side]
        points = (self.origin, self.centres[0]) if self.origin else (self.shots[0].at or side.units[self.unit].at,)
        bearing = "" if self.origin else self.bearing
        side.traces += (
            Trace(turn=state.turn, kind="fired_on", points=points, blast=self.blast, bearing=bearing, dead=self.dead),
        )


class Blow(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    by_attacker: bool
    face: int
    need: int = 0  # none in a duel of bayonets, where the higher face kills
    kills: bool = False


class Bout(msgspec.Struct, frozen=True, kw_only=True):
    attacker: Point
    defender: Point
    blows: tuple[Blow, ...]  # as they were struck

    @property
    def dead(self) -> Point | None:
        fatal = next((blow for blow in self.blows if blow.kills), None)
        return None if fatal is None else self.defender if fatal.by_attacker else self.attacker


class Fought(UnitEvent, frozen=True, kw_only=True, tag="skirmish.fought"):
    """Close combat. Each side has its own."""

    is_attack: bool
    sidearm: str
    enemy: str  # a label
    enemy_type: str
    enemy_sidearm: str = ""  # if it struck a blow
    bouts: tuple[Bout, ...]

    @property
    def kills(self) -> int:
        return sum(blow.kills and blow.by_attacker == self.is_attack for bout in self.bouts for blow in bout.blows)

    @property
    def losses(self) -> int:
        return sum(bout.dead is not None for bout in self.bouts) - self.kills

    def apply(self, state: State) -> None:
        side, first = state.sides[self.side], self.bouts[0]
        if self.is_attack:
            self.change(state, has_attacked=True)
        if self.enemy_sidearm and self.enemy in side.contacts:
            side.contacts[self.enemy] = replace(side.contacts[self.enemy], sidearm=self.enemy_sidearm)
        dead = tuple(bout.dead for bout in self.bouts if bout.dead)
        side.traces += (Trace(turn=state.turn, kind="melee", points=(first.attacker, first.defender), dead=dead),)
