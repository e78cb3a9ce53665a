"""Between a scenario's `[map]` and a layout that can be painted."""

from collections.abc import Sequence
from itertools import zip_longest
from random import Random

from rules.boards import hexes
from rules.empires import generator
from rules.empires.scenario import MAX_REALMS, Scenario
from rules.empires.texts import lazy
from rules.empires.workshop.flaws import flaws
from rules.empires.workshop.palette import CAPITAL, palette, sign_of
from rules.empires.world import World
from rules.kernel.workshop import Cell, Layout, Pin, Signs, Size, Workshop, as_drawing


class Maps(Workshop):
    table = "map"
    longest_side = hexes.MAX_SIDE
    most_seats = MAX_REALMS
    usual_size = 16, 12
    styles = {"outer": lazy("One continent"), "inner": lazy("Around an inner sea")}

    palette = staticmethod(palette)
    flaws = staticmethod(flaws)

    def cells(self, size: Size) -> Sequence[Cell]:
        names = (hexes.name(column + 1, row + 1) for row in range(size[1]) for column in range(size[0]))
        return [Cell(hex, hexes.centre(hex), hexes.corners(hex)) for hex in names]

    def signs(self, drawing: str) -> Signs:
        return _signs(generator.draw(drawing.splitlines()))

    def read(self, scenario: Scenario, seats: int, rng: Random) -> Layout:
        map = scenario.map
        if not map.drawing:
            return self.generate(rng, seats, (map.columns, map.rows) if map.columns and map.rows else None, map.sea)
        named = zip_longest(map.capitals, map.capital_names, fillvalue="")
        return Layout(self.signs(map.drawing), tuple(Pin(CAPITAL, hex, name) for hex, name in named))

    def write(self, scenario: Scenario, layout: Layout) -> dict[str, object]:
        capitals, names = [pin.cell for pin in layout.pins], [pin.name for pin in layout.pins]
        changes: dict[str, object] = {
            **dict.fromkeys(["map.columns", "map.rows", "map.sea"]),
            "map.capitals": capitals or None,
            "map.capital_names": names if any(names) else None,
            "map.drawing": as_drawing(layout.signs),
        }
        if (seats := self.seats(layout)) and seats != len(scenario.map.capitals):
            changes["realms_max"] = seats
            if seats < scenario.realms_min:
                changes["realms_min"] = seats
        return changes

    def generate(self, rng: Random, seats: int, size: Size | None, style: str) -> Layout:
        atlas = generator.generate(rng, seats, size, inner_sea=style == "inner")
        return Layout(_signs(atlas.world), tuple(Pin(CAPITAL, hex, atlas.names[hex]) for hex in atlas.sites))

    def seats(self, layout: Layout) -> int | None:
        return len(layout.pins) if 2 <= len(layout.pins) <= MAX_REALMS else None


def _signs(world: World) -> Signs:
    return tuple(
        tuple(sign_of(world.tiles[hexes.name(column + 1, row + 1)]) for column in range(world.columns))
        for row in range(world.rows)
    )
