"""Where everything stands. Armies and towns are frozen, so events and views can share them."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.kernel.seats import SeatId
from rules.warmachine import army as battle
from rules.warmachine.game.country import Country
from rules.warmachine.game.scenario import Terms
from rules.warmachine.game.tables import LIGHT_LOAD, NATIVE_GROUND, Fatigue, Forage, Tactic, Terrain

ArmyId = str  # A1, A2... Each side has its own.
ArmyKey = tuple[SeatId, ArmyId]


class Policies(Struct, frozen=True, kw_only=True):
    """Each stands until it is ordered again. A field has the name of its verb."""

    tactic: Tactic = "attack"
    forage: Forage = "off"
    inside: bool = True
    mercy: bool = False
    renew: bool = False


class Troops(Struct, frozen=True, kw_only=True):
    """What an army is made of, as it was raised. Its kinds keep their shares as its heads come and go."""

    size: int
    bfr: int
    speed: int = 90
    kinds: dict[str, int] = {}  # heads, by the calculator's key: mounted, missile...
    flags: tuple[str, ...] = ()
    deus: int = 0
    morale_lost: int = 0


class Wounded(Struct, frozen=True):
    heads: int
    back: int  # at the end of this turn


class Army(Struct, frozen=True, kw_only=True):
    seat: SeatId
    id: ArmyId
    name: str = ""
    hex: Hex  # if it has routed, where it did
    heads: int
    troops: Troops
    priests: int = 0
    policies: Policies = Policies()
    food: int = LIGHT_LOAD  # days
    hunger: int = 0  # days running without a meal
    fatigue: Fatigue = "N"
    rest: int = 0  # fed days until a level of fatigue wears off; 0 until they are rolled
    famine: int = 0  # morale lost in this siege
    tally: int = 0  # towards its next hex, in PARTS of a point
    heading: tuple[Hex, ...] = ()  # what was left of its route when the week ended. It needs a new MOVE to go on.
    trail: tuple[Hex, ...] = ()  # the last hexes that it left, the latest last
    track: tuple[Hex, ...] = ()  # for the map: the hexes that it left in the week last played, retreats included
    wounded: tuple[Wounded, ...] = ()
    has_won: bool = False
    spared_until: int = 0  # the last turn in which the enemy's mercy weighs on it
    back: int = 0  # if it has routed, it returns at the end of this turn

    @property
    def key(self) -> ArmyKey:
        return self.seat, self.id

    @property
    def number(self) -> int:
        return int(self.id[1:])

    def rated(self, ground: Terrain | None = None) -> battle.Army:
        """As the battle sees it, before the day's circumstances."""
        troops = self.troops
        kinds: dict[str, Any] = {
            kind: battle.divide_up(n * self.heads, troops.size) for kind, n in troops.kinds.items()
        }
        return battle.Army(
            size=self.heads,
            bfr=troops.bfr,
            speed=troops.speed,
            flags=tuple(flag for flag in troops.flags if ground in NATIVE_GROUND.get(flag, (ground,))),
            deus=troops.deus,
            morale_lost=troops.morale_lost + self.famine,
            fatigue=self.fatigue,
            tactic=self.policies.tactic,
            mercy=self.policies.mercy,
            **kinds,
        )


class Town(Struct, frozen=True, kw_only=True):
    hex: Hex
    name: str
    owner: SeatId | None = None
    points: int = 1
    walls: bool = False
    stores: int = 0  # weeks of siege. In a view, 0 for another's town.
    siege: int | None = None  # the weeks counted, while it is besieged

    def shelters(self, army: Army) -> bool:
        return self.walls and self.owner == army.seat and army.policies.inside

    def holds(self, army: Army) -> bool:
        """Whether that army, which is in its hex, is besieged."""
        return self.owner == army.seat and self.siege is not None


class Side(Struct, kw_only=True):
    name: str
    armies: dict[ArmyId, Army] = {}  # on the map
    routed: dict[ArmyId, Army] = {}
    raised: int = 0  # armies, so that no id is given twice
    lost: int = 0  # heads: dead, starved or disbanded, but not the wounded

    def enlist(self, army: Army) -> None:
        """On the map or among the routed, in the order of their ids."""
        roll = self.routed if army.back else self.armies
        listed = sorted([*roll.values(), army], key=lambda each: each.number)
        roll.clear()
        roll.update({each.id: each for each in listed})


class Ending(Struct, frozen=True, kw_only=True):
    winner: SeatId | None
    cause: Literal["points", "no_army", "resigned", "referee"]


class State(Struct, kw_only=True):
    terms: Terms = Terms()
    country: Country = field(default_factory=Country)
    towns: dict[Hex, Town] = {}
    sides: dict[SeatId, Side] = {}
    turn: int = 1  # once the game is over, the one in which it ended
    battles: tuple[Hex, ...] = ()  # where the week last played saw fighting
    ending: Ending | None = None

    def enemy(self, seat: SeatId) -> SeatId:
        return next(other for other in self.sides if other != seat)

    def armies(self) -> Iterator[Army]:
        """All on the map, as they stood when this was called."""
        return iter([army for side in self.sides.values() for army in side.armies.values()])

    def armies_at(self, hex: Hex, seat: SeatId) -> list[Army]:
        return [army for army in self.sides[seat].armies.values() if army.hex == hex]

    def find(self, seat: SeatId, id: ArmyId) -> Army:
        """On the map or routed."""
        side = self.sides[seat]
        return side.armies.get(id) or side.routed[id]

    def amend(self, seat: SeatId, id: ArmyId, /, **changes: object) -> None:
        side = self.sides[seat]
        (side.armies if id in side.armies else side.routed)[id] = replace(self.find(seat, id), **changes)

    def amend_town(self, hex: Hex, /, **changes: object) -> None:
        self.towns[hex] = replace(self.towns[hex], **changes)

    def points(self) -> dict[SeatId, int]:
        return {seat: sum(town.points for town in self.towns.values() if town.owner == seat) for seat in self.sides}
