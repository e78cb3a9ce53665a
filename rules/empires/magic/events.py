"""The facts of the two equinoxes."""

from typing import Literal

from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.empires.events.base import ForceFact
from rules.empires.state import State
from rules.kernel.events import Event
from rules.kernel.seats import SeatId

Sight = Literal["ruins", "standing", "slaughter", "losses", "nothing", "storm", "siege ended"]


class SpellCast(Event, frozen=True, kw_only=True, tag="empires.spell_cast"):
    """Told to the caster. What the spell did is told by other facts."""

    spell: str
    outcome: Literal["worked", "failed", "fizzled"]
    hex: Hex = ""
    passed_over: str = ""  # the spell of the first roll, if there were two


class SpellSuffered(Event, frozen=True, kw_only=True, tag="empires.spell_suffered"):
    caster: SeatId
    spell: str
    hex: Hex


class SpellWitnessed(Event, frozen=True, kw_only=True, tag="empires.spell_witnessed"):
    """What the wizard saw the spell do."""

    what: Sight
    hexes: tuple[Hex, ...]


class ItemForged(ForceFact, frozen=True, kw_only=True, tag="empires.item_forged"):
    unit: str
    points: int

    def apply(self, state: State) -> None:
        units = self.subject(state).units
        wizard = units[self.unit]
        units[self.unit] = replace(wizard, points=wizard.points + self.points, items=wizard.items + self.points)


class HeroesAnswered(Event, frozen=True, kw_only=True, tag="empires.heroes_answered"):
    realm: SeatId
    points: int

    def apply(self, state: State) -> None:
        state.realms[self.realm].hero_points += self.points


class RuinsBloomed(Event, frozen=True, kw_only=True, tag="empires.ruins_bloomed"):
    hexes: tuple[Hex, ...]

    def apply(self, state: State) -> None:
        for hex in self.hexes:
            state.lands[hex].razed = False


class SkiesCleared(Event, frozen=True, kw_only=True, tag="empires.skies_cleared"):
    realm: SeatId

    def apply(self, state: State) -> None:
        state.realms[self.realm].fair_skies = True


class HexMired(Event, frozen=True, kw_only=True, tag="empires.hex_mired"):
    hex: Hex

    def apply(self, state: State) -> None:
        state.lands[self.hex].mired = True


class ForceEmboldened(ForceFact, frozen=True, kw_only=True, tag="empires.force_emboldened"):
    def apply(self, state: State) -> None:
        self.subject(state).valiant = True


class VisionHad(Event, frozen=True, kw_only=True, tag="empires.vision_had"):
    hex: Hex
    armies: tuple[tuple[Hex, SeatId], ...]  # whose rosters were seen, and where
