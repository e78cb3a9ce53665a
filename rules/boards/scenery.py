"""Ground for a map of hexes. Motifs keep clear of the top of a hex, where its number is."""

from rules.kernel.scene import Ground, Pen, Shape, Stroke, Symbol
from rules.kernel.shapes import disc

Spots = tuple[tuple[int, int], ...]


def _peaks(id: str, *peaks: tuple[int, int, int]) -> Symbol:
    """Each is its foot's x and y, and its height; the farthest first."""
    shapes: list[Shape] = []
    for x, y, height in peaks:
        half, top, cap = round(height * 0.64), y - height, round(height / 10)
        slopes = f"M{x - half} {y}L{x - 3 * cap} {top + 4 * cap}L{x} {top}L{x + 3 * cap} {top + 5 * cap}L{x + half} {y}"
        snow = f"M{x} {top}l{-3 * cap} {4 * cap} {2 * cap} {-cap} {cap} {cap} {cap} {-cap} {cap} {cap / 3}Z"
        shade = (
            f"M{x} {top}l{-cap / 2} {4 * cap} {cap} {2 * cap}L{x - cap} {y}H{x + half}L{x + 3 * cap} {top + 5 * cap}Z"
        )
        shapes += Shape(slopes, "#c3b299"), Shape(snow, "#ffffff"), Shape(shade, "#4a3c34", opacity=0.42)
        shapes.append(Shape(slopes, None, "#4a3c34", 3.2))
    return Symbol(id, tuple(shapes))


def _trees(id: str, spots: Spots) -> Symbol:
    shapes: list[Shape] = []
    for number, (x, y) in enumerate(sorted(spots, key=lambda spot: spot[1])):
        shapes.append(Shape(f"M{x} {y}v17", None, "#54402a", 4.5))
        if number % 3 == 1:
            shapes.append(Shape(disc(x, y - 4, 14), "#5c9446", "#27482a", 2.5))
            shapes.append(Shape(disc(x - 4, y - 8, 6), "#86b85e"))
        else:
            shapes.append(Shape(f"M{x} {y - 24}l11 17h-4l9 17h-32l9-17h-4Z", "#3f7d45", "#27482a", 2.5))
            shapes.append(Shape(f"M{x} {y - 24}l11 17h-4l9 17h-16Z", "#27482a", opacity=0.4))
    return Symbol(id, tuple(shapes))


def _strewn(id: str, mark: str, colour: str, spots: Spots, width: float = 2.8) -> Symbol:
    return Symbol(id, (Shape("".join(f"M{x} {y}{mark}" for x, y in spots), None, colour, width),))


def _marsh(id: str, spots: Spots) -> Symbol:
    pools = "".join(f"M{x - 24} {y + 3}q10-9 26-6t22 7q-8 9-26 7t-22-8Z" for x, y in spots)
    reeds = _strewn(id, "v-22m-5 22-8-16m18 16 8-16", "#33492f", spots, 3.2)
    heads = _strewn(id, "m0-18v-8", "#5d3f22", spots, 6)
    return Symbol(id, (Shape(pools, "#6ba7ac"), *reeds.shapes, *heads.shapes))


_SCATTERS: tuple[Spots, ...] = (
    ((-58, -12), (44, 30), (-18, 58)),
    ((56, -14), (-46, 30), (16, 56)),
    ((-52, 18), (10, -14), (46, 44)),
)
_STANDS: tuple[Spots, ...] = (
    ((-50, -28), (48, -26), (-16, -10), (18, -6), (-68, 6), (68, 8), (-38, 26), (40, 28), (2, 32), (-24, 58), (24, 58)),
    ((-46, -26), (52, -28), (2, -12), (-70, 4), (34, 4), (-30, 10), (70, 10), (6, 26), (-48, 38), (44, 40), (-10, 58)),
)


def speckled(id: str, colour: str, mark: str, ink: str, water: bool = False) -> Ground:
    return Ground(id, colour, tuple(_strewn(f"{id}-{n}", mark, ink, spots) for n, spots in enumerate(_SCATTERS)), water)


PLAINS = speckled("plains", "#d9df9b", "v-10m-4 10-4-7m12 7 4-7", "#99a85a")
MOUNTAIN = Ground(
    "mountain",
    "#d0c2a4",
    (
        _peaks("peaks-0", (-46, 26, 56), (48, 30, 60), (0, 56, 88)),
        _peaks("peaks-1", (40, 28, 66), (-30, 46, 84), (24, 66, 48)),
        _peaks("peaks-2", (-44, 24, 58), (28, 46, 84), (-22, 66, 50)),
    ),
)
SWAMP = Ground(
    "swamp",
    "#9cb08c",
    (
        _marsh("marsh-0", ((-42, -6), (38, -2), (-2, 26), (-30, 58), (34, 54))),
        _marsh("marsh-1", ((4, -10), (-54, 14), (54, 18), (-16, 44), (22, 66))),
    ),
)
SEA = speckled("sea", "#7fbbd9", "m-16 0q5 6 11 0 5 6 11 0 5 6 11 0", "#c3e3f0", water=True)
FOREST = Ground("forest", "#7fb068", tuple(_trees(f"trees-{n}", spots) for n, spots in enumerate(_STANDS)), opacity=0.6)
# Where a river, peaks or a settlement must show through.
COPSES = Ground(
    "copses",
    FOREST.colour,
    (_trees("copses", ((-52, -30), (52, -30), (-68, 8), (68, 8), (-46, 42), (46, 42))),),
    opacity=0.6,
)

RIVER = Pen("river", (Stroke("#35698c", 0.16), Stroke("#7fc4e8", 0.11)))
