"""How far an army gets in a day."""

from dataclasses import dataclass
from functools import cache

from rules.boards.hexes import Hex
from rules.warmachine.game.country import Country
from rules.warmachine.game.state import Army
from rules.warmachine.game.tables import FORAGE_PACE, LADEN_PACE, LIGHT_LOAD, PARTS, SIZE_PACE, Forage


def pace(army: Army) -> int:
    """What a day adds to its tally, in PARTS of a point."""
    over = next(over for over in SIZE_PACE if army.heads > over)
    return army.troops.speed * _parts(over, army.policies.forage, army.food > LIGHT_LOAD)


@cache  # a bot asks thousands of times a turn, and fractions are slow
def _parts(over: int, forage: Forage, is_laden: bool) -> int:
    return int(PARTS * SIZE_PACE[over] * FORAGE_PACE[forage] * (LADEN_PACE if is_laden else 1))


@dataclass
class March:
    """One army's progress along its route."""

    route: list[Hex]  # still to enter
    tally: int

    def set_out(self, army: Army) -> None:
        """Each morning. An exhausted army halts for the day."""
        self.tally = 0 if army.fatigue == "E" else self.tally + pace(army)

    def next_hex(self, country: Country, here: Hex) -> Hex | None:
        """If the tally pays for it."""
        return self.route[0] if self.route and self.tally >= self._price(country, here) else None

    def step(self, country: Country, here: Hex) -> Hex:
        self.tally -= self._price(country, here)
        return self.route.pop(0)

    def _price(self, country: Country, here: Hex) -> int:
        return PARTS * country.exits[here][self.route[0]]
