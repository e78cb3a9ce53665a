"""The whole truth of a campaign. Only an event's `apply` changes it."""

from collections.abc import Iterator
from typing import Literal

import msgspec

from rules.boards.hexes import Hex
from rules.empires.diplomacy.state import Treaties
from rules.empires.espionage.state import Intrigue
from rules.empires.founding.state import Founding
from rules.empires.lands import Knowledge, Land, Siege
from rules.empires.pieces import Fleet, Force, Realm
from rules.empires.scenario import Scenario
from rules.empires.war.state import War
from rules.empires.winter.state import Winter
from rules.empires.world import World
from rules.kernel.seats import SeatId


class Banner(msgspec.Struct, kw_only=True):
    """What everyone knows of a realm."""

    seat: str  # the seat's name, which orders use
    capital: Hex = ""  # empty until it is chosen
    capital_name: str = ""
    first_capital: Hex = ""  # the others are replacements
    title: str = ""
    faction: str = ""
    is_bot: bool = False  # so it cannot meet anyone at a table
    is_out: bool = False


class Score(msgspec.Struct, frozen=True):
    realm: SeatId
    points: int


# Two set-up deadlines, the month and its battle window, then winter's three deadlines.
Stage = Literal["muster", "deployment", "month", "battles", "autumn", "midwinter", "spring"]


class Calendar(msgspec.Struct, frozen=True, kw_only=True):
    turn: int = 1
    deadline: int = 1  # like the turn, but battle windows do not count
    year: int = 1  # in winter, the one just ended
    month: int = 1
    stage: Stage = "month"


class State(msgspec.Struct, kw_only=True):
    scenario: Scenario = Scenario()
    next_scenario: Scenario | None = None  # as the referee has amended it, from the next turn
    world: World = msgspec.field(default_factory=lambda: World(0, 0, {}))
    now: Calendar = Calendar()
    lands: dict[Hex, Land] = {}
    banners: dict[SeatId, Banner] = {}
    realms: dict[SeatId, Realm] = {}
    knowledge: dict[SeatId, Knowledge] = {}
    occupants: dict[Hex, list[tuple[SeatId, str]]] = {}  # forces and fleets, first come first
    initiative: tuple[SeatId, ...] = ()
    scores: tuple[Score, ...] = ()  # at the last year's end, best first
    winners: tuple[SeatId, ...] | None = None
    sieges: dict[Hex, Siege] = {}
    war: War = msgspec.field(default_factory=War)
    winter: Winter = msgspec.field(default_factory=Winter)
    treaties: Treaties = msgspec.field(default_factory=Treaties)
    intrigue: Intrigue = msgspec.field(default_factory=Intrigue)
    founding: Founding = msgspec.field(default_factory=Founding)

    def force(self, realm: SeatId, id: str) -> Force:
        return self.realms[realm].forces[id]

    def stands(self, force: Force) -> bool:
        return self.realms[force.realm].forces.get(force.id) is force

    def forces_at(self, hex: Hex) -> list[Force]:
        """Those ashore."""
        forces = (self.realms[realm].forces[id] for realm, id in self.occupants.get(hex, ()) if id[0] == "F")
        return [force for force in forces if not force.aboard]

    def aboard(self, fleet: Fleet) -> list[Force]:
        return [force for force in self.realms[fleet.realm].forces.values() if force.aboard == fleet.id]

    def fleets_at(self, hex: Hex) -> list[Fleet]:
        return [self.realms[realm].fleets[id] for realm, id in self.occupants.get(hex, ()) if id[0] == "V"]

    def enemies_at(self, hex: Hex, realm: SeatId) -> list[Force]:
        return [force for force in self.forces_at(hex) if self.treaties.stance(realm, force.realm) == "war"]

    def welcomes(self, hex: Hex, realm: SeatId) -> bool:
        """Whether the realm owns the hex, or has its owner's leave to pass."""
        land = self.lands[hex]
        return land.ally == realm or self.treaties.stance(realm, land.owner) in ("passage", "alliance")

    def realms_in_order(self) -> list[Realm]:
        """Those still in the game."""
        return [self.realms[realm] for realm in self.initiative or self.realms if not self.banners[realm].is_out]

    def forces_in_order(self) -> Iterator[Force]:
        """By initiative, then by number, leaving out any that has gone by the time its turn comes."""
        for realm in self.realms_in_order():
            yield from filter(self.stands, list(realm.forces.values()))

    def holdings(self) -> dict[SeatId, list[Hex]]:
        held: dict[SeatId, list[Hex]] = {realm: [] for realm in self.realms}
        for hex, land in self.lands.items():
            if land.owner in held:
                held[land.owner].append(hex)
        return held

    def place(self, piece: Force | Fleet, hex: Hex) -> None:
        piece.hex = hex
        self.occupants.setdefault(hex, []).append((piece.realm, piece.id))

    def lift(self, piece: Force | Fleet) -> None:
        self.occupants[piece.hex].remove((piece.realm, piece.id))
        if not self.occupants[piece.hex]:
            del self.occupants[piece.hex]
