"""The public part of a scenario, as the game is played from it: every reference is an id, every region has a shape."""

import msgspec

from rules.kernel.seats import SeatId
from rules.operations.scenario import Camp, Card, Frame, Region
from rules.operations.tables import Defaults, LinkKind, Phase, Terrain, UnitType

RegionId = str  # R1, R2... in the order of the file
Links = dict[RegionId, dict[RegionId, str]]  # each neighbour, with the kind of the link to it; given both ways


def rank(id: str) -> tuple[int, str]:
    """Sorts U2 before U10."""
    return len(id), id


class World(msgspec.Struct, frozen=True, kw_only=True):
    frame: Frame = Frame()
    defaults: Defaults = Defaults()
    terrains: dict[str, Terrain] = {}
    link_kinds: dict[str, LinkKind] = {}
    types: dict[str, UnitType] = {}
    camps: dict[SeatId, Camp] = {}
    regions: dict[RegionId, Region] = {}  # outlines run clockwise, and neighbours share the points of their border
    cards: dict[str, Card] = {}

    def terrain(self, region: RegionId) -> Terrain:
        return self.terrains[self.regions[region].terrain]

    def is_sea(self, region: RegionId) -> bool:
        return self.terrains[self.regions[region].terrain].sea

    def enemy_of(self, seat: SeatId) -> SeatId:
        first, second = self.camps
        return second if seat == first else first

    def plays(self, phase: Phase, turn: int) -> bool:
        every: int = getattr(self.frame.phases, phase)
        return every > 0 and turn % every == 0
