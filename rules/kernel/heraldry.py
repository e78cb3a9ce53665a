"""A colour, a shape and initials for each seat, the same on everyone's map."""

from collections.abc import Iterator, Mapping

from rules.kernel.scene import OWNER, Lettering, Shape, Side, Symbol
from rules.kernel.seats import SeatId
from rules.kernel.shapes import INK, WHITE, disc
from rules.kernel.words import key

# All are dark enough for white letters. Thirteen colours and eight shapes make 104 different pairs.
COLOURS = (
    *("#c0262d", "#1f56b5", "#7d35a3", "#c75b00", "#00786f", "#26262e", "#c4287f"),
    *("#3d7a14", "#7a4a22", "#087ca7", "#7c1234", "#857000", "#363186"),
)
_OUTLINES = {
    "shield": "M-22-20H22V4Q20 19 0 26-20 19-22 4Z",
    "roundel": disc(0, 0, 23),
    "lozenge": "M0-27 28 0 0 27-28 0Z",
    "square": "M-20-20H20V20H-20Z",
    "gable": "M0-27 22-10V20H-22V-10Z",
    "tower": "M-21 20V-24H-11V-18H-5V-24H5V-18H11V-24H21V20Z",
    "gonfalon": "M-21-19H21V27L0 16-21 27Z",
    "star": "M0-28 8-19 20-20 19-8 28 0 19 8 20 20 8 19 0 28-8 19-20 20-19 8-28 0-19-8-20-20-8-19Z",
}
EMBLEMS = tuple(
    Symbol(name, (Shape(path, WHITE, WHITE, 7), Shape(path, OWNER, INK, 1.5)), Lettering((0, 0), 28, 35))
    for name, path in _OUTLINES.items()
)


def sides(names: Mapping[SeatId, str], viewer: str) -> dict[str, Side]:
    """`names` is in the order of the seats."""
    found: dict[str, Side] = {}
    taken: set[str] = set()
    for number, (seat, name) in enumerate(names.items()):
        initials = next(initials for initials in _initials(name, number + 1) if initials not in taken)
        taken.add(initials)
        colour, emblem = COLOURS[number % len(COLOURS)], EMBLEMS[number % len(EMBLEMS)]
        found[seat] = Side(seat, name, colour, emblem, initials, seat == viewer)
    return found


def _initials(name: str, number: int) -> Iterator[str]:
    """The first letter with each of the others. The map's font stops at Cyrillic, so a number is the last resort."""
    letters = [letter for letter in key(name) if letter.isalpha() and letter < "\u0460"]
    if len(letters) == 1:
        yield letters[0]
    for letter in letters[1:]:
        yield letters[0] + letter.lower()
    yield str(number)
