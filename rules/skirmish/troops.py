"""A side's units, and what it knows of the enemy's. Events hold them, so none is ever changed in place."""

from typing import Literal

import msgspec

from rules.boards.table import Point
from rules.skirmish.tables import CHOSEN_SIDEARMS, UNITS, UnitType, Weapon


class _Equipped(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str  # U1, U2...: only its own side knows it
    type: str
    options: tuple[str, ...] = ()

    @property
    def kind(self) -> UnitType:
        return UNITS[self.type]

    @property
    def price(self) -> int:
        """Of one figure."""
        return self.kind.price(self.options)

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return () if self.kind.seats and "ARMED" not in self.options else self.kind.weapons

    @property
    def sidearm(self) -> str:
        """Empty for a vehicle."""
        if self.kind.is_vehicle:
            return ""
        return "BAYONET" if self.type == "RIFLES" else next((o for o in self.options if o in CHOSEN_SIDEARMS), "KNIFE")


class Troop(_Equipped, frozen=True, kw_only=True):
    """Figures of one company that are not on the table."""

    strength: int

    @property
    def points(self) -> int:
        return self.price * self.strength


class Unit(_Equipped, frozen=True, kw_only=True):
    figures: tuple[Point, ...]  # the living, figure 1 first; for a passenger, each is where its transport is
    facing: int = 0  # degrees clockwise from north
    aboard: str = ""  # the id of its transport
    has_attacked: bool = False  # since its last turn began, so cover does not hide it
    split_from: str = ""  # the id of the company that it was bought with

    @property
    def at(self) -> Point:
        return self.figures[0]

    @property
    def strength(self) -> int:
        return len(self.figures)

    @property
    def points(self) -> int:
        return self.price * self.strength

    @property
    def company(self) -> str:
        return self.split_from or self.id

    def troop(self, strength: int) -> Troop:
        return Troop(id=self.company, type=self.type, options=self.options, strength=strength)


class Contact(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An enemy unit as one side sees it, or last saw it."""

    label: str  # X1, X2...
    type: str
    figures: tuple[Point, ...]  # those in sight, from west to east
    facing: int = 0
    sidearm: str = ""  # once it has been used, or without fog
    lost_in: int = 0  # the round in which it went out of sight
    lost_turn: int = 0  # and the turn, as `State.turn` counts them

    @property
    def kind(self) -> UnitType:
        return UNITS[self.type]

    @property
    def at(self) -> Point:
        """Its middle figure."""
        return self.figures[len(self.figures) // 2]

    def keeps_label(self, turn: int) -> bool:
        """Whether it would have the same label, if it were seen in that turn."""
        return not self.lost_turn or turn <= self.lost_turn + 1


def number(id: str) -> int:
    """To sort ids and labels by."""
    return int(id[1:])


class Trace(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Something that a side did or suffered lately, for its map."""

    turn: int
    kind: Literal["move", "fire", "fired_on", "melee"]
    points: tuple[Point, ...]  # a route; or from attacker to target, and the target alone if the attacker was unseen
    blast: int = 0  # across, round the last point
    bearing: str = ""  # the octant in which an unseen attacker lies
    dead: tuple[Point, ...] = ()


class Wreck(msgspec.Struct, frozen=True, kw_only=True):
    """It is a reminder, and no obstacle."""

    type: str
    at: Point
    facing: int
    is_own: bool
