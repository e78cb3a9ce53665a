"""The map as one realm's winter meets it. The deadline reckons from the truth, and forecasts from what is known."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from rules.boards.hexes import Hex
from rules.empires.diplomacy.state import Treaties
from rules.empires.lands import Sighting
from rules.empires.pieces import Realm
from rules.empires.scenario import Scenario
from rules.empires.sight import sighting
from rules.empires.state import State
from rules.empires.world import World
from rules.kernel.seats import SeatId

_RANKS = ("village", "fortress", "city")


@dataclass(frozen=True)
class Country:
    world: World
    scenario: Scenario
    treaties: Treaties
    realm: Realm
    capital: Hex
    lands: list[Hex]
    at: Callable[[Hex], Sighting]

    def holds(self, hex: Hex) -> bool:
        return self.at(hex).owner == self.realm.id

    def room(self, hex: Hex) -> int:
        """How many of the realm's forces the hex can take in."""
        return self.at(hex).feeds if self.holds(hex) and not self.at(hex).besieger else 0

    def is_port(self, hex: Hex) -> bool:
        return self.holds(hex) and self.at(hex).settlement in ("city", "capital") and self.world.touches_sea(hex)

    def is_hostile(self, hex: Hex) -> bool:
        """Any owner that gives no passage, and any siege camp."""
        seen = self.at(hex)
        return bool(seen.besieger or (seen.owner and not self._gives_passage(seen.owner)))

    def is_hard_going(self, hex: Hex) -> bool:
        """A friendly settlement has its bridge or pass."""
        return self.world.tiles[hex].is_difficult and (self.is_hostile(hex) or not self.at(hex).feeds)

    def heirs(self) -> list[Hex]:
        """The settlements, equally good, that could replace a lost capital."""
        ranks = {
            hex: (_RANKS.index(seen.settlement), not seen.besieger)
            for hex in self.lands
            if (seen := self.at(hex)).settlement in _RANKS
        }
        best = max(ranks.values(), default=None)
        return [hex for hex in ranks if ranks[hex] == best]

    def _gives_passage(self, owner: str) -> bool:
        return self.treaties.stance(self.realm.id, owner) in ("passage", "alliance")


def country(state: State, realm: SeatId) -> Country:
    """Good until a hex changes."""
    return Country(
        state.world,
        state.scenario,
        state.treaties,
        state.realms[realm],
        state.banners[realm].capital,
        sorted(state.holdings()[realm]),
        cache(lambda hex: sighting(state, hex, (realm,))),
    )
