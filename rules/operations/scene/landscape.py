"""The art of the ground: terrain, links and structures."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rules.kernel.scene import OWNER, Ground, Lettering, Pen, Shape, Stroke, Symbol
from rules.kernel.shapes import INK, WHITE, disc, rim

Spots = Iterable[tuple[int, int]]


def _each(spots: Spots, mark: str) -> str:
    return "".join(f"M{x} {y}{mark}" for x, y in spots)


def _fields(spots: Spots) -> tuple[Shape, ...]:
    return (Shape(_each(spots, "m-17 4 30-9m-27 16 30-9m-27 16 30-9"), None, "#b4b877", 2.6, 0.75),)


def _streets(spots: Spots) -> tuple[Shape, ...]:
    blocks = "m-16-11 14-3 2 10-14 3Zm19-4 10-2 4 19-10 2Zm-16 18 14-3 2 9-14 3Z"
    return (Shape(_each(spots, blocks), "#b59a88", opacity=0.8),)


def _trees(spots: Spots) -> tuple[Shape, ...]:
    spots = list(spots)
    return (
        Shape(_each(spots, "m0 8v11"), None, "#54402a", 3.5),
        Shape(_each(spots, "m0-19 9 14h-4l9 15h-28l9-15h-4Z"), "#5d9455", "#386238", 2.2),
        Shape(_each(spots, "m0-19 9 14h-4l9 15h-14Z"), "#27482a", opacity=0.25),
    )


def _hills(spots: Spots) -> tuple[Shape, ...]:
    spots = list(spots)
    return (
        Shape(_each(spots, "m0-11q14 0 27 21h-20q3-12-7-21Z"), "#9c7c48", opacity=0.4),
        Shape(_each(spots, "m-27 10q27-42 54 0"), None, "#8a6c3e", 3),
    )


def _reeds(spots: Spots) -> tuple[Shape, ...]:
    spots = list(spots)
    return (
        Shape(_each(spots, "m-19 8h38m-29 7h20"), None, "#4f93ad", 3),
        Shape(_each(spots, "m0 5v-19m-5 19-6-14m16 14 6-14"), None, "#4c6b45", 2.6),
    )


def _peaks(spots: Spots) -> tuple[Shape, ...]:
    spots = list(spots)
    return (
        Shape(_each(spots, "m-31 21 31-48 31 48"), "#cfc4b4"),
        Shape(_each(spots, "m0-27-10 15 7-3 4 6 4-6 5 3Z"), "#ffffff"),
        Shape(_each(spots, "m0-27-3 19 7 10-5 19h32Z"), "#4a3c34", opacity=0.38),
        Shape(_each(spots, "m-31 21 31-48 31 48"), None, "#5a4c42", 2.8),
    )


def _waves(spots: Spots) -> tuple[Shape, ...]:
    return (Shape(_each(spots, "m-18 0q6 6 12 0 6 6 12 0 6 6 12 0"), None, "#d3ebf5", 2.8),)


class Look(NamedTuple):
    colour: str
    motif: Callable[[Spots], tuple[Shape, ...]]
    spacing: float  # units between two motifs


LOOKS = {
    "clear": Look("#e7e6b4", _fields, 0.95),
    "urban": Look("#e6d5c3", _streets, 0.52),
    "forest": Look("#aecb8c", _trees, 0.46),
    "hills": Look("#e0c890", _hills, 0.66),
    "marsh": Look("#bfd6bd", _reeds, 0.6),
    "mountain": Look("#b9ab98", _peaks, 0.68),
    "sea": Look("#8fc3dd", _waves, 1.35),
}


def ground(look: str, id: str, spots: Spots) -> Ground:
    motif = Symbol(id, LOOKS[look].motif(spots))
    return Ground(look, LOOKS[look].colour, (motif,) if motif.shapes[0].path else (), water=look == "sea")


def sample(look: str) -> Ground:
    return ground(look, f"sample-{look}", ((-45, -12), (10, 18), (55, -16)))


STREAM = Ground("stream", LOOKS["sea"].colour, water=True)
MIST = Ground("mist", "#3c4658", opacity=0.15)
MIST_SAMPLE = Ground("mist", "#c5c6a2")

BORDER = Pen("border", (Stroke("#7d7358", 0.04),))
SEA_BORDER = Pen("sea-border", (Stroke("#4f88a8", 0.04, (0.2, 0.16)),))
CLIFF = Pen("cliff", (Stroke("#43362e", 0.09), Stroke("#43362e", 0.24, (0.02, 0.3))))
BEACH = Pen("beach", (Stroke("#a98a3c", 0.3), Stroke("#fbe9a2", 0.24)))
ROAD = Pen("road", (Stroke("#7a5230", 0.15), Stroke("#fbe3b0", 0.085)))
RAIL = Pen("rail", (Stroke(INK, 0.14), Stroke(WHITE, 0.07, (0.2, 0.3))))
TRACK = Pen("track", (Stroke("#6b5b45", 0.06, (0.16, 0.16)),))
LANE = Pen("lane", (Stroke("#2f6384", 0.05, (0.03, 0.15)),))
FRAME = Pen("frame", (Stroke("#232c38", 0.5),))


def _badge(id: str, colour: str, *shapes: Shape) -> Symbol:
    return Symbol(id, (Shape(disc(0, 0, 27), colour, INK, 3), *shapes))


CITY = _badge("city", WHITE, Shape("M-18 14V-2l7-7 7 7V-12L2-22l6 10V-3H18V14Z", "#7c3b2a"))
PORT = _badge(
    "port",
    "#25607f",
    Shape(f"{disc(0, -14, 4)}M0-10V18M-8-4H8M-16 5Q-13 18 0 18 13 18 16 5", None, WHITE, 4),
)
PLANE = "M0-20q4 2 4 12L20 1v5L4 3 3 12l6 5v3L0 18-9 20v-3l6-5L-4 3-20 6V1L-4-8q0-10 4-12Z"
AIRFIELD = _badge("airfield", WHITE, Shape(PLANE, "#39414d"))
_BASTIONS = "M-31-31-10-24V-19H10V-24L31-31 24-10H19V10H24L31 31 10 24V19H-10V24L-31 31-24 10H-19V-10H-24Z"
FORTRESS = Symbol("fortress", (rim(_BASTIONS, 11), Shape(_BASTIONS, OWNER, INK, 3)), Lettering((0, 0), 36, 34))
SOURCE = _badge(
    "source",
    "#1f6b3a",
    Shape("M-11-16H11Q16 0 11 16H-11Q-16 0-11-16Z", WHITE),
    Shape("M-14-6H14M-14 6H14", None, "#1f6b3a", 3),
)
FLAK = Symbol(
    "flak",
    (Shape("M-26 24Q-26-14 0-29 26-14 26 24Z", "#39414d", INK, 3),),
    Lettering((0, 3), 36, 30),
)
POINTS = Symbol(
    "points",
    (Shape("M0-35 12-18 33-11 21 7 21 29 0 22-21 29-21 7-33-11-12-18Z", "#ffd23f", INK, 3),),
    Lettering((0, 1), 36, 34, INK),
)
_SPAN = "M-38-22-27-13H27L38-22M-38 22-27 13H27L38 22"
BRIDGE = Symbol("bridge", (Shape("M-32-13H32V13H-32Z", "#fbe3b0"), Shape(_SPAN, None, INK, 6)))
