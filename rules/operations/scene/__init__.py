"""A viewer's map, with a sheet's orders on it."""

from collections.abc import Iterator, Mapping, Sequence

from rules.kernel import heraldry
from rules.kernel.languages import capitalised
from rules.kernel.scene import Box, Key, Scene, Side
from rules.kernel.verbs import Order
from rules.operations import words
from rules.operations.scene import board, counters, landscape, marks
from rules.operations.scene.contours import Contours
from rules.operations.scene.pieces import pieces
from rules.operations.scene.tray import tray
from rules.operations.stacks import stacks
from rules.operations.tables import GARRISON
from rules.operations.texts import _
from rules.operations.view import View

WIDE, TALL = 16, 28  # units: as many as a finger taps easily across a phone, and down a desktop's screen
MARGIN = 0.3


def scene(view: View, sheet: Sequence[Order]) -> Scene:
    sides = heraldry.sides({id: words.side_name(view, id) for id in view.sides}, view.viewer)
    land, shown = board.contoured(view), stacks(view)
    arrows, signs = marks.orders(view, land, sheet, {stack.region for stack in shown})
    corners = [point for outline in land.outlines.values() for point in outline]
    cards, shelf = tray(view, Box.around(corners))
    whole = Box.around([*corners, *(point for line in shelf for point in line.points)], MARGIN)
    return Scene(
        words.turn_name(view, view.turn),
        " · ".join(f"{side.name} {view.sides[id].score}" for id, side in sides.items()),
        areas=tuple(board.areas(view, land)),
        lines=(*board.lines(view, land), *board.frame(land), *shelf),
        tokens=(
            *board.bridges(view, land),
            *board.badges(view, land, [*marks.battles(view), *signs]),
            *pieces(view, land, shown),
            *cards,
        ),
        captions=tuple(board.names(view, land)),
        arrows=(*marks.supply(view, land), *arrows),
        sides=tuple(sides.values()),
        legend=tuple(_legend(view, sides)),
        focus=_focus(view, land, whole),
        is_mailed_whole=True,
    )


def _focus(view: View, land: Contours, whole: Box) -> Box | None:
    """On a map too large for a phone, around the unit that is most in the midst of the viewer's.

    A phone then opens at a legible scale, and a larger screen still shows all of a map such as the Sarn's.
    """
    spots = [land.centres[unit.region] for unit in view.units.values()]
    if not spots or (whole.width <= WIDE and whole.height <= WIDE):
        return None
    x, y = min(spots, key=lambda spot: sum(abs(spot[0] - x) + abs(spot[1] - y) for x, y in spots))

    def window(middle: float, start: float, length: float, most: float) -> tuple[float, float]:
        size = min(length, most)
        return min(max(middle - size / 2, start), start + length - size), size

    left, width = window(x, whole.left, whole.width, WIDE)
    top, height = window(y, whole.top, whole.height, TALL)
    return Box(left, top, width, height)


def _legend(view: View, sides: Mapping[str, Side]) -> Iterator[Key]:
    yield from (Key(side.name, side) for side in sides.values())
    by_sign: dict[str, list[str]] = {}
    for key, kind in view.world.types.items():
        if key != GARRISON:
            by_sign.setdefault(counters.sign_of(kind), []).append(words.type_name(view, key))
    yield from (Key(", ".join(names), counters.counter(sign)) for sign, names in by_sign.items())
    yield Key(_("Not identified"), counters.counter("land"), "?")
    yield Key(_("Last seen"), counters.counter("land", is_faded=True), "?")
    yield Key(_("Units"), counters.COUNT, "3")
    yield Key(_("Entrenched"), counters.TRENCH)
    yield Key(_("Sheltered"), counters.WALLS)
    yield Key(_("Unsupplied"), counters.SHORT)
    yield Key(_("Battle won"), counters.BATTLE)
    yield Key(_("Air raid"), counters.RAID)
    yield Key(_("Move"), counters.MOVE)
    yield Key(_("Attack"), counters.ATTACK)
    yield Key(_("Exploit"), counters.EXPLOIT)
    yield Key(_("By sea"), counters.VOYAGE)
    yield Key(_("Flight"), counters.FLIGHT)
    yield Key(_("Fallback"), counters.FALLBACK)
    yield Key(_("Air cover"), counters.COVER)
    yield Key(_("Assault"), counters.ASSAULT)
    yield Key(_("Supply line"), counters.SUPPLY)
    yield Key(_("No supply"), "remembered")
    yield Key(_("Out of sight"), landscape.MIST_SAMPLE)
    yield Key(_("Source"), landscape.SOURCE)
    yield Key(_("Points"), landscape.POINTS, "2")
    yield from (Key(capitalised(words.STRUCTURE_NAMES[key]()), sign) for key, sign in board.STRUCTURES.items())
    yield Key(_("Fortress"), landscape.FORTRESS, "3")
    yield Key(_("Flak"), landscape.FLAK, "2")
    for look, pen in ("road", landscape.ROAD), ("rail", landscape.RAIL), ("beach", landscape.BEACH):
        yield Key(capitalised(words.LINK_NAMES[look]()), pen)
    yield Key(capitalised(words.LINK_NAMES["bridge"]()), landscape.BRIDGE)
    yield Key(capitalised(words.LINK_NAMES["blocked"]()), landscape.CLIFF)
    yield Key(_("Link"), landscape.TRACK)
    by_look: dict[str, dict[str, None]] = {}
    for id, region in view.world.regions.items():
        by_look.setdefault(view.world.terrain(id).like, {})[words.terrain_name(view, region.terrain)] = None
    yield from (Key(", ".join(by_look[look]), landscape.sample(look)) for look in landscape.LOOKS if look in by_look)
