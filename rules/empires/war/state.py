"""Battles that wait for their result, and who is held prisoner."""

from itertools import count
from typing import Literal, Self

import msgspec
from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.empires.pieces import Category
from rules.kernel.engagements import Scale
from rules.kernel.seats import REFEREE, SeatId

Kind = Literal["field", "sally", "assault"]
Mode = Literal["auto", "tabletop", "linked", "referee"]


class Hero(msgspec.Struct, frozen=True, kw_only=True):
    realm: SeatId
    id: str  # in a view, another realm's is E1, E2...
    name: str
    level: int


class Party(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One side of a battle, as it was when the battle was joined."""

    owner: str  # a realm, or INDEPENDENT
    forces: tuple[tuple[SeatId, str], ...] = ()
    allies: tuple[SeatId, ...] = ()
    points: int = 0
    troop_points: int = 0
    heroes: tuple[Hero, ...] = ()
    edge: int = 0  # from this month's scouting
    speaker: SeatId = ""  # who plays it, at the table or in a linked game
    allies_arrive: int = 0  # after this many turns of the table game


class Outcome(msgspec.Struct, frozen=True, kw_only=True):
    """What every way of fighting a battle comes to."""

    winner: int | None  # ATTACKER or DEFENDER
    scale: Scale
    fallen: tuple[int, int]  # points, by side
    heroes: tuple[tuple[int, int], ...] = ()  # those who fell: side, and place in its list
    risks: tuple[int, int] | None = None  # or, by side, the per cent chance of each that the dice are yet to try


class Battle(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    hex: Hex
    kind: Kind
    sides: tuple[Party, Party]
    mode: Mode = "auto"
    host: str = ""  # the ruleset that plays it, if it is linked
    # What has been said of it in the window.
    claims: dict[int, Outcome] = {}
    want_auto: tuple[int, ...] = ()
    is_disputed: bool = False
    settled: Outcome | None = None

    @property
    def is_open(self) -> bool:
        return self.mode != "auto" and self.settled is None

    @property
    def needs_referee(self) -> bool:
        return self.is_open and (self.mode == "referee" or self.is_disputed)

    @property
    def is_being_played(self) -> bool:
        """As a game of its own, whose result comes back by itself."""
        return self.is_open and self.mode == "linked"

    @property
    def awaits(self) -> list[SeatId]:
        if not self.is_open or self.needs_referee or self.is_being_played:
            return []
        answered = self.claims or self.want_auto
        return [party.speaker for side, party in enumerate(self.sides) if side not in answered]

    @property
    def outcome(self) -> Outcome | None:
        """At the close. A claim that nobody contested stands; with none, the battle is automatic."""
        uncontested = next(iter(self.claims.values()), None) if self.is_open and not self.is_disputed else None
        return self.settled or uncontested

    def side_of(self, seat: str) -> int | None:
        return next((side for side, party in enumerate(self.sides) if seat == party.speaker), None)

    def concerns(self, viewer: str) -> bool:
        return viewer == REFEREE or any(viewer in (party.owner, party.speaker, *party.allies) for party in self.sides)


class Captive(msgspec.Struct, frozen=True, kw_only=True):
    """A prisoner, as the realm that it served knows it."""

    holder: SeatId
    id: str  # the holder's, and so left out of a view
    name: str
    category: Category
    points: int


class War(msgspec.Struct, kw_only=True):
    battles: list[Battle] = []
    # While the month is paused: the orders still to be carried out, and the hex that each RAZE is meant for.
    held_orders: dict[SeatId, tuple[str, ...]] = {}
    aims: dict[SeatId, dict[str, Hex]] = {}
    captives: dict[SeatId, list[Captive]] = {}
    fighting: list[Hex] = []  # this turn
    fought: list[Hex] = []  # last turn

    def known_to(self, viewer: str) -> Self:
        labels = count(1)

        def shown(party: Party, whole: bool) -> Party:
            if not whole:
                return Party(owner=party.owner)
            heroes = (hero if hero.realm == viewer else replace(hero, id=f"E{next(labels)}") for hero in party.heroes)
            forces = tuple(force for force in party.forces if viewer in (force[0], REFEREE))
            return replace(party, heroes=tuple(heroes), forces=forces, edge=0)

        battles = []
        for battle in self.battles:
            whole = battle.concerns(viewer)
            sides = shown(battle.sides[0], whole), shown(battle.sides[1], whole)
            battles.append(
                replace(battle, sides=sides) if whole else Battle(hex=battle.hex, kind=battle.kind, sides=sides)
            )
        return type(self)(
            battles=battles,
            held_orders={seat: lines for seat, lines in self.held_orders.items() if viewer in (seat, REFEREE)},
            captives={viewer: [replace(captive, id="") for captive in self.captives.get(viewer, [])]},
            fought=self.fought,
        )
