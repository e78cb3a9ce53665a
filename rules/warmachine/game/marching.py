"""How far an army gets in a day."""

from dataclasses import dataclass

from rules.boards.hexes import Hex
from rules.warmachine.game.country import Country
from rules.warmachine.game.state import Army
from rules.warmachine.game.tables import FORAGE_PACE, LADEN_PACE, LIGHT_LOAD, PARTS, SIZE_PACE


def pace(army: Army) -> int:
    """What a day adds to its tally, in PARTS of a point."""
    share = next(share for over, share in SIZE_PACE.items() if army.heads > over) * FORAGE_PACE[army.policies.forage]
    return int(PARTS * army.troops.speed * share * (LADEN_PACE if army.food > LIGHT_LOAD else 1))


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
