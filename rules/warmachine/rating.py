"""The basic force rating, worked out from its five factors."""

from fractions import Fraction
from math import ceil

from rules.warmachine.army import Troops, divide_up

WEAPONS = {"average": 5, "good": 10, "excellent": 15}
HEADS_AN_OFFICER = 40


class Muster(Troops, frozen=True, kw_only=True):
    """An army's men, leaders, past and kit."""

    leader_level: int = 0
    leader_bonus: int = 0
    name_level: int = 0
    officers: int = 0
    officer_level: float = 0
    troop_level: float = 0
    victories: int = 0
    routs: int = 0
    weeks: int = 0
    leader_weeks: int = 0
    months: int = 0
    weapons: str = "average"
    second_weapon: bool = False
    armour_class: int = 9
    demihuman: bool = False
    monsters: int = 0

    def factors(self) -> dict[str, int]:
        officered = HEADS_AN_OFFICER * self.officers >= self.size
        levels = (_times(3, self.officer_level) if officered else 0) + _times(2, self.troop_level)
        return {
            "leadership": self.leader_level + self.leader_bonus + 2 * self._percent(self.name_level),
            "experience": levels + min(self.victories, 10) - min(self.routs, 10),
            "training": min(self.weeks, 20) + min(self.leader_weeks, 20) + min(self.months, 12),
            "equipment": WEAPONS[self.weapons] + 5 * self.second_weapon + 5 * (self.armour_class <= 5),
            "special": 15 if self.demihuman else 2 * self._percent(self.monsters),
        }

    def basic_rating(self) -> int:
        return max(0, sum(self.factors().values()))

    def _percent(self, heads: int) -> int:
        return divide_up(100 * heads, self.size)


FACTOR_KEYS = tuple(key for key in Muster.__struct_fields__ if key not in Troops.__struct_fields__)


def _times(factor: int, mean: float) -> int:
    """Multiplies the decimal that was written, not the float nearest to it."""
    return ceil(factor * Fraction(str(mean)))
