"""What one unit may expect to do to another, near enough to choose by."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.boards.table import CM
from rules.skirmish.bot.atlas import Numbers
from rules.skirmish.fire import chance, mark
from rules.skirmish.tables import FIGURE_BASE, SIDEARMS, SPACING, UNITS, Need, UnitType, Weapon
from rules.skirmish.weather import Sky

MELEE = 2  # the row of `arms`, after two weapons
SHORTEST, LONGEST, DOWNHILL, INDIRECT, RATES = range(5)  # its columns


class Fighter(NamedTuple):
    type: str
    strength: int
    sidearm: str
    is_armed: bool = True

    @property
    def kind(self) -> UnitType:
        return UNITS[self.type]


@lru_cache(maxsize=8192)
def arms(sky: Sky, attacker: Fighter, target: Fighter) -> Numbers:
    """A row for each way to attack: its ranges, then its kills for 1 AP in the open and in cover, level and uphill."""
    rows, kind = np.zeros((MELEE + 1, RATES + 4)), attacker.kind
    margin = CM if attacker.strength > 1 else 0  # the ends of a line are farther off than its middle
    for row, weapon in enumerate(kind.weapons if attacker.is_armed else ()):
        longest = [sky.range(kind, weapon, is_downhill=is_downhill) - margin for is_downhill in (False, True)]
        rates = [attacker.strength * _rate(sky, weapon, target, cover, uphill) for uphill in (0, 1) for cover in (0, 1)]
        shortest = weapon.shortest + (SPACING if target.strength > 1 and weapon.longest > 10 * CM else 0)
        rows[row] = shortest, *longest, weapon.is_indirect, *rates
    if attacker.sidearm and target.sidearm:
        reach = SIDEARMS[attacker.sidearm].reach - margin
        rows[MELEE] = CM, reach, reach, False, *[attacker.strength * _exchange(attacker.sidearm, target.sidearm)] * 4
    return rows


def rates(rows: Numbers, is_covered: NDArray[np.bool_], is_uphill: NDArray[np.bool_]) -> Numbers:
    """From one `arms` for each enemy, and the lines from each place to each enemy: by place, enemy and row."""
    return rows[np.arange(len(rows)), :, RATES + is_covered + 2 * is_uphill]


def killed(hits: Numbers, strength: Numbers | float) -> Numbers:
    """Hits beyond a unit's strength are wasted, and luck wastes some before that."""
    share = hits / strength
    return np.asarray(hits / np.sqrt(np.sqrt(1 + share * share * (0.6 + share * share))))


def _rate(sky: Sky, weapon: Weapon, target: Fighter, cover: int, uphill: int) -> float:
    aim = mark(target.kind, bool(cover))
    # The bot does not work its way round to an engine.
    needs_rear = weapon.name == "flamer" and aim in ("armoured", "tank")
    if aim not in weapon.needs or sky.forbids(weapon) or needs_rear:
        return 0
    touched = 1 + 2 * ((weapon.blast + FIGURE_BASE) // 2 // SPACING) if weapon.blast else 1
    modifier = sum(sky.modifiers(weapon).values()) - uphill
    return weapon.shots * min(touched, target.strength) * chance(weapon.needs[aim], modifier)


def _exchange(own: str, other: str) -> float:
    """Enemies killed less figures lost, for one figure's attack."""
    if own == other == "BAYONET":
        return 0
    blow, counter = (chance(Need(SIDEARMS[name].need)) for name in (own, other))
    if own in SIDEARMS[other].forestalls:
        return max(0, (1 - counter) * blow - counter)
    return max(0, blow - (1 - blow) * counter)
