"""The facts of battles, sieges and prisoners."""

from typing import Literal

import msgspec
from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.empires.events.base import ForceFact
from rules.empires.lands import Siege
from rules.empires.pieces import Prisoner, Unit
from rules.empires.state import State
from rules.empires.war.state import Battle, Captive, Kind, Mode, Outcome
from rules.kernel.engagements import Scale
from rules.kernel.events import Event
from rules.kernel.seats import SeatId

Answer = Literal["claim", "agree", "dispute", "concede", "auto", "played", "unplayed"]
Fate = Literal["dead", "captured", "wounded", "unhurt"]
Ending = Literal["lifted", "stormed", "betrayed", "yielded", "emptied"]


class MonthPaused(Event, frozen=True, kw_only=True, tag="empires.month_paused"):
    battles: tuple[Battle, ...]
    orders: dict[SeatId, tuple[str, ...]]
    aims: dict[SeatId, dict[str, Hex]]

    def apply(self, state: State) -> None:
        state.war.battles, state.war.held_orders, state.war.aims = list(self.battles), self.orders, self.aims


class MonthResumed(Event, frozen=True, kw_only=True, tag="empires.month_resumed"):
    def apply(self, state: State) -> None:
        state.war.battles, state.war.held_orders, state.war.aims = [], {}, {}


class ResultAnswered(Event, frozen=True, kw_only=True, tag="empires.result_answered"):
    """A word on a battle in the window, and how the matter stands after it."""

    hex: Hex
    by: str  # a seat, or the referee; nobody, for what became of a linked game
    answer: Answer
    mode: Mode
    claims: dict[int, Outcome]
    want_auto: tuple[int, ...]
    is_disputed: bool
    settled: Outcome | None

    def leaves(self, battle: Battle) -> Battle:
        standing = {name: getattr(self, name) for name in ("mode", "claims", "want_auto", "is_disputed", "settled")}
        return replace(battle, **standing)

    def apply(self, state: State) -> None:
        state.war.battles = [self.leaves(b) if b.hex == self.hex else b for b in state.war.battles]


class Showing(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One side of a battle, as both sides saw it."""

    owner: str
    allies: tuple[SeatId, ...] = ()
    points: int
    fallen: int = 0
    # In an automatic battle:
    tactic: str = ""
    working: tuple[tuple[str, int], ...] = ()
    roll: int = 0


class BattleFought(Event, frozen=True, kw_only=True, tag="empires.battle_fought"):
    hex: Hex
    kind: Kind
    sides: tuple[Showing, Showing]
    winner: int | None
    scale: Scale
    host: str = ""  # the ruleset in which it was played out or conceded, if any


class BattleDeclined(Event, frozen=True, kw_only=True, tag="empires.battle_declined"):
    hex: Hex
    by: str


class BattleProclaimed(Event, frozen=True, kw_only=True, tag="empires.battle_proclaimed"):
    """What everyone hears of it."""

    hex: Hex
    kind: Kind
    attacker: str
    defender: str
    winner: int | None
    scale: Scale

    def apply(self, state: State) -> None:
        state.war.fighting.append(self.hex)


class Pursued(Event, frozen=True, kw_only=True, tag="empires.pursued"):
    hex: Hex
    pursuer: SeatId
    quarry: SeatId
    result: str


class MercyShown(Event, frozen=True, kw_only=True, tag="empires.mercy_shown"):
    by: SeatId
    to: SeatId
    until: int  # the deadline

    def apply(self, state: State) -> None:
        state.realms[self.to].spared_by[self.by] = self.until


class WoundedTended(Event, frozen=True, kw_only=True, tag="empires.wounded_tended"):
    hex: Hex
    owner: SeatId
    fallen: int
    saved: int
    lost: int  # the rest, as whole models
    modifier: int


class CharacterFell(ForceFact, frozen=True, kw_only=True, tag="empires.character_fell"):
    unit: Unit
    fate: Fate

    def apply(self, state: State) -> None:
        realm = state.realms[self.realm]
        if self.fate != "unhurt":
            del self.subject(state).units[self.unit.id]
        if self.fate == "wounded":
            realm.absent[self.unit.id] = self.unit
            _promote(state, self.realm, self.unit.id)


class LaurelsWon(ForceFact, frozen=True, kw_only=True, tag="empires.laurels_won"):
    unit: Unit

    def apply(self, state: State) -> None:
        _promote(state, self.realm, self.unit.id)


class SpoilsTaken(Event, frozen=True, kw_only=True, tag="empires.spoils_taken"):
    realm: SeatId
    hex: Hex
    prisoners: tuple[Prisoner, ...] = ()
    booty: tuple[Unit, ...] = ()

    def apply(self, state: State) -> None:
        realm = state.realms[self.realm]
        for unit in self.booty:
            realm.booty.append(unit)
            realm.note_id(unit.id)
        for prisoner in self.prisoners:
            unit = prisoner.unit
            realm.prisoners[unit.id] = prisoner
            realm.note_id(unit.id)
            captive = Captive(holder=realm.id, id=unit.id, name=unit.name, category=unit.category, points=unit.points)
            state.war.captives.setdefault(prisoner.realm, []).append(captive)


class PrisonerGone(Event, frozen=True, kw_only=True, tag="empires.prisoner_gone"):
    realm: SeatId  # the holder
    unit: Unit
    fate: str

    def apply(self, state: State) -> None:
        served = state.realms[self.realm].prisoners.pop(self.unit.id).realm
        captives = state.war.captives.get(served, [])
        state.war.captives[served] = [c for c in captives if (c.holder, c.id) != (self.realm, self.unit.id)]


class PrisonerReprieved(Event, frozen=True, kw_only=True, tag="empires.prisoner_reprieved"):
    realm: SeatId
    unit: Unit

    def apply(self, state: State) -> None:
        prisoners = state.realms[self.realm].prisoners
        prisoners[self.unit.id] = replace(prisoners[self.unit.id], spared_in=state.now.year)


class CaptiveHeardOf(Event, frozen=True, kw_only=True, tag="empires.captive_heard_of"):
    """The same news, for the realm that the prisoner served."""

    realm: SeatId
    holder: SeatId
    unit: Unit  # under a new id of that realm's
    fate: str

    def apply(self, state: State) -> None:
        if self.fate == "wandering":
            state.realms[self.realm].absent[self.unit.id] = self.unit
            state.realms[self.realm].note_id(self.unit.id)


class WallsManned(ForceFact, frozen=True, kw_only=True, tag="empires.walls_manned"):
    inside: bool

    def apply(self, state: State) -> None:
        self.subject(state).inside = self.inside


class SiegeLaid(Event, frozen=True, kw_only=True, tag="empires.siege_laid"):
    hex: Hex
    besieger: SeatId

    def apply(self, state: State) -> None:
        state.sieges[self.hex] = Siege(besieger=self.besieger, since=state.now.deadline)


class SiegeWore(Event, frozen=True, kw_only=True, tag="empires.siege_wore"):
    """How things now stand within."""

    hex: Hex
    siege: Siege

    def apply(self, state: State) -> None:
        state.sieges[self.hex] = replace(self.siege)


class FamineStruck(Event, frozen=True, kw_only=True, tag="empires.famine_struck"):
    hex: Hex
    result: str


class SiegeEnded(Event, frozen=True, kw_only=True, tag="empires.siege_ended"):
    hex: Hex
    how: Ending

    def apply(self, state: State) -> None:
        del state.sieges[self.hex]
        for force in state.forces_at(self.hex):
            force.inside = False


def _promote(state: State, realm: SeatId, unit: str) -> None:
    if unit not in state.realms[realm].promotions:
        state.realms[realm].promotions.append(unit)
