"""The units, the terrain and the figures of the rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from rules.kernel.dice import Die, Table

Class = Literal["infantry", "vehicle", "helicopter", "plane", "ship", "submarine"]
Domain = Literal["land", "air", "sea"]
Gear = Literal["foot", "boots", "wheels", "tracks", "gun", "barge", "hull", "deep", "air"]
Weather = Literal["clear", "rain", "snow"]

CLASSES: tuple[Class, ...] = ("infantry", "vehicle", "helicopter", "plane", "ship", "submarine")
GEARS: tuple[Gear, ...] = ("foot", "boots", "wheels", "tracks", "gun", "barge", "hull", "deep")  # and "air"
_DOMAINS: dict[Class, Domain] = dict(zip(CLASSES, ("land", "land", "air", "air", "sea", "sea"), strict=True))

FULL_HP = 10
FULL_FUEL = 20
BUILDING_POINTS = 20
BUILDING_WORTH = 5  # in the final score
REPAIR_HP = 2
BEST_NUMBER = 9
DEFAULT_INFANTRY = 10  # for a side that deploys nothing

POWERS = ("MEDIC", "BLITZ", "ASSAULT", "BARRAGE", "BULWARK", "BLIZZARD")
POWER_COST = 50
MEDIC_HP = BLITZ_MOVE = ASSAULT_BONUS = BULWARK_ARMOUR = 2
BARRAGE_BONUS = 1

WEATHER: Table[Weather] = Table("tactics.weather.table", Die(10, 2), {(2, 4): "snow", (5, 7): "rain", (8, 20): "clear"})


@dataclass(frozen=True)
class UnitType:
    name: str
    class_: Class
    domain: Domain
    cost: int
    move: int
    gear: Gear
    vision: int
    range: tuple[int, int]  # nearest and furthest; (0, 0) with no weapon
    armour: int
    ammo: int  # of the main weapon
    main: Mapping[Class, int]  # to-hit numbers
    second: Mapping[Class, int]
    seats: int
    carries: tuple[Class, ...]

    @property
    def is_armed(self) -> bool:
        return self.range[1] > 0

    @property
    def is_indirect(self) -> bool:
        return self.range[0] > 1

    @property
    def repair_cost(self) -> int:
        """Of one HP."""
        return -(-self.cost // 10)


def _unit(
    name: str,
    class_: Class,
    cost: int,
    move: int,
    gear: Gear,
    vision: int,
    range: tuple[int, int] = (0, 0),
    armour: int = 0,
    ammo: int = 0,
    main: str = "------",
    second: str = "------",
    *,
    seats: int = 0,
    carries: tuple[Class, ...] = (),
) -> UnitType:
    first, other = ({c: int(n) for c, n in zip(CLASSES, digits, strict=True) if n != "-"} for digits in (main, second))
    domain = _DOMAINS[class_]
    return UnitType(name, class_, domain, cost, move, gear, vision, range, armour, ammo, first, other, seats, carries)


_AIRCRAFT: tuple[Class, ...] = ("helicopter", "plane")
# To-hit digits are in the order of CLASSES.
UNITS = {
    kind.name: kind
    for kind in (
        _unit("INFANTRY", "infantry", 1, 3, "foot", 3, (1, 1), 0, 0, "------", "531---"),
        _unit("BAZOOKA", "infantry", 3, 2, "boots", 2, (1, 1), 0, 3, "-4----", "531---"),
        _unit("APC", "vehicle", 5, 6, "tracks", 1, seats=1, carries=("infantry",)),
        _unit("RECON", "vehicle", 4, 8, "wheels", 5, (1, 1), 0, 0, "------", "731---"),
        _unit("TANK", "vehicle", 7, 6, "tracks", 3, (1, 1), 0, 8, "-6--22", "731---"),
        _unit("HEAVY", "vehicle", 16, 5, "tracks", 1, (1, 1), 1, 8, "-8--44", "842---"),
        _unit("NEOTANK", "vehicle", 22, 7, "tracks", 1, (1, 1), 2, 9, "-9--55", "942---"),
        _unit("FLAK", "vehicle", 8, 6, "tracks", 2, (1, 1), 0, 9, "9397--"),
        _unit("SAM", "vehicle", 12, 4, "wheels", 5, (3, 5), 0, 6, "--99--"),
        _unit("ROCKETS", "vehicle", 15, 5, "wheels", 1, (3, 5), 0, 6, "88--78"),
        _unit("ARTILLERY", "vehicle", 6, 5, "gun", 1, (2, 4), 0, 9, "77--66"),
        _unit("TCOPTER", "helicopter", 5, 7, "air", 2, seats=1, carries=("infantry",)),
        _unit("COPTER", "helicopter", 9, 6, "air", 3, (1, 1), 0, 9, "-6--44", "736---"),
        _unit("FIGHTER", "plane", 20, 9, "air", 2, (1, 1), 0, 9, "--97--"),
        _unit("BOMBER", "plane", 22, 7, "air", 1, (1, 1), 0, 9, "99--88"),
        _unit("LANDER", "ship", 12, 6, "barge", 1, seats=2, carries=("infantry", "vehicle")),
        _unit("DESTROYER", "ship", 18, 6, "hull", 3, (1, 1), 1, 9, "----39", "--96--"),
        _unit("BATTLESHIP", "ship", 28, 5, "hull", 2, (3, 6), 2, 9, "88--88", seats=1, carries=("helicopter",)),
        _unit("SUB", "submarine", 20, 5, "hull", 5, (1, 1), 0, 6, "----76"),
        _unit("CARRIER", "ship", 33, 5, "deep", 1, (1, 1), 2, 9, "----55", "--87--", seats=2, carries=_AIRCRAFT),
    )
}
MOUNTAIN_VISION = {"INFANTRY": 4, "BAZOOKA": 5}
SUB_HUNTERS = ("DESTROYER", "SUB")


@dataclass(frozen=True)
class Terrain:
    name: str
    sign: str  # on a map
    defence: int
    costs: Mapping[Gear, int]  # a gear with none cannot enter
    is_cover: bool = False  # only seen into from next door
    repairs: Domain | None = None  # every building does
    builds: Domain | None = None

    @property
    def is_building(self) -> bool:
        return self.repairs is not None


def _costs(digits: str) -> dict[Gear, int]:
    return {**{gear: int(n) for gear, n in zip(GEARS, digits, strict=True) if n != "-"}, "air": 1}


# Cost digits are in the order of GEARS.
TERRAINS = {
    terrain.name: terrain
    for terrain in (
        Terrain("road", "=", -1, _costs("11111---")),
        Terrain("plain", ".", 0, _costs("11211---")),
        Terrain("forest", "f", 1, _costs("11323---"), is_cover=True),
        Terrain("mountain", "m", 2, _costs("21------")),
        Terrain("beach", "b", -1, _costs("111111--")),
        Terrain("sea", "~", 0, _costs("-----111")),
        Terrain("reef", "r", 1, _costs("-----22-"), is_cover=True),
        Terrain("hq", "H", 3, _costs("11111---"), repairs="land"),
        Terrain("city", "C", 1, _costs("11111---"), repairs="land"),
        Terrain("workshop", "W", 1, _costs("11111---"), repairs="land", builds="land"),
        Terrain("airport", "A", 1, _costs("11111---"), repairs="air", builds="air"),
        Terrain("port", "P", 1, _costs("11111111"), repairs="sea", builds="sea"),
    )
}
LANDINGS = ("beach", "port")  # where a lander unloads
FACTORIES = {terrain.builds: terrain.name for terrain in TERRAINS.values() if terrain.builds}
