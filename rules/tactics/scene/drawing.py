"""What the art is drawn with. A cell runs from -50 to 50.

Every path is made of absolute pairs of x and y (M, L, Q, C and Z only), so that it can be scaled and mirrored.
"""

import re
from dataclasses import replace

from rules.kernel.scene import OWNER, Colour, Shape
from rules.kernel.shapes import INK, WHITE

CELL = 1.3  # in the Scene's units: a map of twenty is then mailed about as many dots wide as a phone's screen

IRON = "#4a4d55"
STEEL = "#c5cad1"
GLASS = "#bfeaff"
YELLOW = "#ffd23f"
RED = "#d92b20"

_PAIR = re.compile(r"(-?[\d.]+) (-?[\d.]+)")


def box(left: float, top: float, right: float, bottom: float, corner: float = 0) -> str:
    if not corner:
        return f"M{left} {top}L{right} {top}L{right} {bottom}L{left} {bottom}Z"
    return (
        f"M{left + corner} {top}L{right - corner} {top}Q{right} {top} {right} {top + corner}"
        f"L{right} {bottom - corner}Q{right} {bottom} {right - corner} {bottom}"
        f"L{left + corner} {bottom}Q{left} {bottom} {left} {bottom - corner}"
        f"L{left} {top + corner}Q{left} {top} {left + corner} {top}Z"
    )


def oval(x: float, y: float, across: float, down: float = 0) -> str:
    down = down or across
    left, right, top, bottom = x - across, x + across, y - down, y + down
    a, b = round(across * 0.55, 1), round(down * 0.55, 1)
    return (
        f"M{left} {y}C{left} {y - b} {x - a} {top} {x} {top}C{x + a} {top} {right} {y - b} {right} {y}"
        f"C{right} {y + b} {x + a} {bottom} {x} {bottom}C{x - a} {bottom} {left} {y + b} {left} {y}Z"
    )


def solid(path: str, colour: Colour = OWNER) -> Shape:
    return Shape(path, colour, INK, 2.6)


def flat(path: str, colour: Colour, opacity: float = 1) -> Shape:
    return Shape(path, colour, opacity=opacity)


def shine(path: str) -> Shape:
    return flat(path, WHITE, 0.38)


def stroke(path: str, width: float, colour: Colour = INK, opacity: float = 1) -> Shape:
    return Shape(path, None, colour, width, opacity)


def haloed(*shapes: Shape) -> tuple[Shape, ...]:
    """With a white edge all round, which lifts it off any ground."""
    return *(replace(shape, stroke=WHITE, width=shape.width + 6) for shape in shapes if shape.stroke), *shapes


def scaled(shapes: tuple[Shape, ...], across: float, down: float) -> tuple[Shape, ...]:
    def pair(found: re.Match[str]) -> str:
        return f"{round(float(found[1]) * across, 1):g} {round(float(found[2]) * down, 1):g}"

    return tuple(replace(shape, path=_PAIR.sub(pair, shape.path), width=shape.width * down) for shape in shapes)
