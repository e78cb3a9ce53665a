"""The figures of the game. Lengths are in millimetres."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from rules.boards.table import CM

Class = Literal["infantry", "light", "armoured", "tank"]
Gear = Literal["foot", "gun", "wheels", "tracks"]
Mark = Literal["open", "cover", "light", "armoured", "tank"]  # what a shot is at: infantry is "open" or "cover"


class Need(NamedTuple):
    """The least roll that kills."""

    least: int
    dice: int = 1


class Weapon(NamedTuple):
    name: str
    shortest: int
    longest: int
    needs: Mapping[Mark, Need]  # what is not listed cannot be attacked
    mount: str = ""  # CANNON or MG, by which an order may name it
    shots: int = 1
    blast: int = 0  # across
    is_indirect: bool = False


def _weapon(name: str, shortest: int, longest: int, *needs: int | Need, mount: str = "", blast: int = 0) -> Weapon:
    marks: tuple[Mark, ...] = ("open", "cover", "light", "armoured", "tank")
    row = {mark: Need(need) if isinstance(need, int) else need for mark, need in zip(marks, needs, strict=False)}
    return Weapon(name, shortest * CM, longest * CM, row, mount, blast=blast * CM)


_CANNON_LINE = (1, 3, 2, 3, 4)
WEAPONS = {
    weapon.name: weapon
    for weapon in (
        # Shortest and longest range, then the roll against infantry in the open, in cover, light, armoured and tank.
        _weapon("rifle", 1, 30, 3, 4),
        _weapon("smg", 1, 20, 4, 5)._replace(shots=2),
        _weapon("single_smg", 1, 20, 4, 5),
        _weapon("grenade", 3, 10, 3, 5, Need(11, 2), blast=2),
        _weapon("mg", 1, 20, 2, 3, Need(9, 2), mount="MG"),
        _weapon("flamer", 2, 4, 1, 3, Need(6, 2), Need(9, 2), Need(9, 2)),
        _weapon("bazooka", 1, 40, 3, 5, 3, 5, 6, blast=6),
        _weapon("mortar", 10, 50, 2, 4, 5, blast=2)._replace(is_indirect=True),
        _weapon("hmg", 1, 30, 1, 2, 4, mount="MG"),
        _weapon("sniper_rifle", 5, 60, 2, 3),
        _weapon("transport_mg", 1, 20, 2, 3, Need(9, 2), mount="MG"),
        _weapon("field_gun", 20, 90, *_CANNON_LINE, mount="CANNON", blast=6),
        _weapon("tank_cannon", 7, 35, 2, 4, 2, 4, 5, mount="CANNON", blast=6),
        _weapon("at_cannon", 10, 45, 3, 5, 1, 3, 3, mount="CANNON", blast=2),
        _weapon("spg_cannon", 15, 60, *_CANNON_LINE, mount="CANNON", blast=6)._replace(is_indirect=True),
    )
}


class Sidearm(NamedTuple):
    name: str
    reach: int
    need: int
    charges: bool  # its owner must be able to run straight at the enemy
    forestalls: tuple[str, ...] = ()  # in defence, it strikes before these


SIDEARMS = {
    sidearm.name: sidearm
    for sidearm in (
        Sidearm("BAYONET", 8 * CM, 1, True, ("KNIFE",)),
        Sidearm("KNIFE", 9 * CM, 2, True),
        Sidearm("THROWING", 5 * CM, 2, False, ("BAYONET", "KNIFE")),
        Sidearm("PISTOL", 10 * CM, 4, False, ("BAYONET", "KNIFE")),
    )
}
CHOSEN_SIDEARMS = ("KNIFE", "THROWING", "PISTOL")
OPTIONS = (*CHOSEN_SIDEARMS, "SKIS", "ARMED", "PEDAL")

FIGURE_BASE, VEHICLE_BASE = 1 * CM, 4 * CM  # across
SKIS_POINTS, ARMED_POINTS, PEDAL_POINTS, PEDAL_MOVE = 2, 10, 7, 18 * CM


class UnitType(NamedTuple):
    name: str
    figures: int
    class_: Class
    gear: Gear
    points: int  # a figure
    move: int  # for 1 AP
    ap: int
    weapons: tuple[Weapon, ...]  # the cannon first; a transport has its own only if ARMED
    seats: int = 0

    @property
    def is_vehicle(self) -> bool:
        return self.class_ != "infantry"

    @property
    def radius(self) -> int:
        """Of its base."""
        return (VEHICLE_BASE if self.is_vehicle or self.gear == "gun" else FIGURE_BASE) // 2

    @property
    def options(self) -> tuple[str, ...]:
        """Those that it may be bought with."""
        return (
            *(() if self.is_vehicle or self.name == "RIFLES" else CHOSEN_SIDEARMS),
            *(("SKIS",) if self.gear == "foot" else ()),
            *(("ARMED",) if self.seats else ()),
            *(("PEDAL",) if self.name == "BIKES" else ()),
        )

    def price(self, options: Collection[str] = ()) -> int:
        """Of one figure."""
        bare = PEDAL_POINTS if "PEDAL" in options else self.points
        return bare + SKIS_POINTS * ("SKIS" in options) + ARMED_POINTS * ("ARMED" in options)


def _type(
    name: str, figures: int, class_: Class, gear: Gear, points: int, move: int, ap: int, weapons: str, seats: int = 0
) -> UnitType:
    return UnitType(
        name, figures, class_, gear, points, move * CM, ap, tuple(map(WEAPONS.__getitem__, weapons.split())), seats
    )


UNITS = {
    kind.name: kind
    for kind in (
        # Figures, class, gear, points a figure, move, AP, weapons.
        _type("RIFLES", 5, "infantry", "foot", 10, 11, 3, "rifle"),
        _type("SMG", 5, "infantry", "foot", 10, 15, 3, "smg"),
        _type("GRENADIERS", 5, "infantry", "foot", 8, 17, 3, "grenade"),
        _type("MG", 3, "infantry", "foot", 11, 8, 3, "mg"),
        _type("FLAMERS", 3, "infantry", "foot", 8, 8, 4, "flamer"),
        _type("BAZOOKAS", 3, "infantry", "foot", 25, 8, 2, "bazooka"),
        _type("MORTAR", 1, "infantry", "foot", 30, 6, 2, "mortar"),
        _type("HMG", 1, "infantry", "foot", 15, 7, 2, "hmg"),
        _type("SNIPER", 1, "infantry", "foot", 30, 8, 2, "sniper_rifle"),
        _type("LEADER", 1, "infantry", "foot", 0, 12, 3, "single_smg"),
        _type("BIKES", 3, "infantry", "wheels", 9, 30, 2, "single_smg"),
        _type("GUN", 1, "infantry", "gun", 70, 5, 1, "field_gun"),
        _type("JEEP", 1, "light", "wheels", 15, 30, 2, "transport_mg", seats=1),
        _type("TRUCK", 1, "light", "wheels", 20, 30, 2, "transport_mg", seats=2),
        _type("APC", 1, "armoured", "tracks", 35, 30, 2, "transport_mg", seats=2),
        _type("CAR", 1, "armoured", "wheels", 55, 25, 2, "hmg"),
        _type("TANK", 1, "tank", "tracks", 100, 20, 2, "tank_cannon hmg"),
        _type("ATJEEP", 1, "light", "wheels", 60, 15, 2, "at_cannon hmg"),
        _type("ATLIGHT", 1, "armoured", "tracks", 85, 15, 2, "at_cannon hmg"),
        _type("ATHEAVY", 1, "tank", "tracks", 125, 15, 2, "at_cannon hmg"),
        _type("SPG", 1, "tank", "tracks", 150, 10, 2, "spg_cannon hmg"),
    )
}
FREE_RIDERS = ("SNIPER", "LEADER")  # one of them takes no seat

# Companies and movement.
SPACING = 15  # between the figures of a line
COHESION = 2 * CM
CLOSING = 5 * CM  # how far a figure that was cut off moves for nothing
STANDOFF = 5  # between a base and an enemy's
SURPRISE = 15 * CM  # an unreported enemy seen this near halts a move
BOARDING = 5 * CM
WRECK_NEED = 4

# Fire.
LEADER_REACH = 10 * CM
DOWNHILL_RANGE = 125  # per cent
RANGE_LEFT = 1 * CM  # above the shortest, whatever the weather
REAR_ARC = 90  # degrees

# Spotting.
SIGHT, DIM_SIGHT, BLIZZARD_SIGHT = 100 * CM, 45 * CM, 36 * CM
SIGHT_INTO_COVER, SIGHT_OF_SNIPER = 15 * CM, 30 * CM

# Victory and the campaign.
ZONE_DEPTH = 20 * CM
ROUT = 25  # per cent of its starting points
LEADER_SCORE, OBJECTIVE_SCORE, OBJECTIVE_REACH, WINNING_LEAD = 50, 50, 10 * CM, 25
RETURN_NEED, WINNER_RETURN_NEED = 5, 4
REINFORCEMENTS, LOSER_REINFORCEMENTS = 150, 200
