"""Weather and light, and what they do to moving, seeing and firing."""

from collections.abc import Collection
from typing import Literal

import msgspec

from rules.boards.table import CM
from rules.skirmish import tables
from rules.skirmish.tables import Gear, UnitType, Weapon

Weather = Literal["sun", "grey", "fog", "rain", "snow", "blizzard"]
Climate = Literal[Weather, "fog-sun", "grey-snow", "grey-rain", "snow-blizzard", "grey-snow-blizzard"]
Light = Literal["day", "night", "day-night"]

# Each spell, and how many rounds it lasts.
CYCLES: dict[Climate, tuple[tuple[Weather, int], ...]] = {
    "sun": (("sun", 1),),
    "grey": (("grey", 1),),
    "fog": (("fog", 1),),
    "rain": (("rain", 1),),
    "snow": (("snow", 1),),
    "blizzard": (("blizzard", 1),),
    "fog-sun": (("fog", 2), ("sun", 8), ("fog", 2)),
    "grey-snow": (("grey", 3), ("snow", 2)),
    "grey-rain": (("grey", 2), ("rain", 2)),
    "snow-blizzard": (("snow", 3), ("blizzard", 1)),
    "grey-snow-blizzard": (("grey", 3), ("snow", 2), ("blizzard", 1)),
}
DAYLIGHT = 6  # rounds, and as many of night

# Centimetres lost.
SLOWING: dict[Weather, dict[Gear, int]] = {
    "rain": {"foot": 1, "gun": 1, "wheels": 5, "tracks": 5},
    "snow": {"foot": 2, "gun": 1, "wheels": 10, "tracks": 5},
}
SKIS_GAIN, NIGHT_RANGE, BLIZZARD_RANGE, BLIZZARD_GUN_RANGE = 5, 14, 12, 54
PENALTIES: dict[Weather, int] = {"fog": -1, "snow": -1, "blizzard": -2}
NIGHT_PENALTY, FLAMER_SNOW_PENALTY = -1, -3


class Sky(msgspec.Struct, frozen=True):
    weather: Weather = "sun"
    is_night: bool = False

    @property
    def sight(self) -> int:
        if self.weather == "blizzard":
            return tables.BLIZZARD_SIGHT
        return tables.DIM_SIGHT if self.is_night or self.weather == "fog" else tables.SIGHT

    def move(self, kind: UnitType, options: Collection[str] = ()) -> int:
        """How far 1 AP takes it."""
        move = tables.PEDAL_MOVE if "PEDAL" in options else kind.move
        if "SKIS" in options and self.weather in ("snow", "blizzard"):
            move += SKIS_GAIN * CM
        elif self.weather in SLOWING:
            move -= SLOWING[self.weather][kind.gear] * CM
        return move // 2 if self.weather == "blizzard" else move

    def range(self, kind: UnitType, weapon: Weapon, *, is_downhill: bool = False) -> int:
        """The longest."""
        is_gun = kind.gear == "gun"
        halvings = (self.weather == "fog") + (self.is_night and is_gun)
        longest = weapon.longest * (tables.DOWNHILL_RANGE if is_downhill else 100) // (100 << halvings)
        if weapon.name != "flamer":
            if self.weather == "blizzard":
                longest -= (BLIZZARD_GUN_RANGE if is_gun else BLIZZARD_RANGE) * CM
            if self.is_night and not is_gun:
                longest -= NIGHT_RANGE * CM
        return max(longest, weapon.shortest + tables.RANGE_LEFT)

    def forbids(self, weapon: Weapon) -> bool:
        return self.weather == "blizzard" and weapon.name == "flamer"

    def modifiers(self, weapon: Weapon) -> dict[str, int]:
        """To a firing roll, by cause."""
        found: dict[str, int] = {}
        if self.weather in PENALTIES:
            is_frozen = self.weather == "snow" and weapon.name == "flamer"
            found[self.weather] = FLAMER_SNOW_PENALTY if is_frozen else PENALTIES[self.weather]
        return found | {"night": NIGHT_PENALTY} if self.is_night else found


def sky_in(climate: Climate, light: Light, round: int) -> Sky:
    """Rounds count from 1, and run on from one battle of a campaign to the next."""
    cycle = [weather for weather, rounds in CYCLES[climate] for _round in range(rounds)]
    is_night = light == "night" or (light == "day-night" and (round - 1) // DAYLIGHT % 2 == 1)
    return Sky(cycle[(round - 1) % len(cycle)], is_night)
