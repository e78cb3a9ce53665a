"""What symbols are drawn with: SVG paths, and the ways to paint them. A symbol runs from -50 to 50."""

import re
from collections.abc import Iterable
from dataclasses import replace

from rules.kernel.scene import OWNER, Colour, Point, Shape

INK = "#2a2622"
WHITE = "#fffaf0"

_PAIR = re.compile(r"(-?[\d.]+) (-?[\d.]+)")


def polygon(corners: Iterable[Point]) -> str:
    return "M" + "L".join(f"{round(x, 2):g} {round(y, 2):g}" for x, y in corners) + "Z"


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


def disc(x: float, y: float, radius: float) -> str:
    """Shorter than an `oval`, but it cannot be `scaled`."""
    return f"M{x - radius} {y}a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0Z"


def inked(path: str, fill: Colour = OWNER, width: float = 3) -> Shape:
    return Shape(path, fill, INK, width)


def flat(path: str, colour: Colour, opacity: float = 1) -> Shape:
    return Shape(path, colour, opacity=opacity)


def stroke(path: str, width: float, colour: Colour = INK, opacity: float = 1) -> Shape:
    return Shape(path, None, colour, width, opacity)


def rim(path: str, width: float = 9) -> Shape:
    """Pale, to go under a piece and lift it off whatever ground it stands on."""
    return Shape(path, WHITE, WHITE, width, 0.85)


def haloed(*shapes: Shape) -> tuple[Shape, ...]:
    """With a white edge all round, which lifts it off any ground."""
    return *(replace(shape, stroke=WHITE, width=shape.width + 6) for shape in shapes if shape.stroke), *shapes


def scaled(shapes: tuple[Shape, ...], across: float, down: float) -> tuple[Shape, ...]:
    """Only for paths made of absolute pairs of x and y (M, L, Q, C and Z). Below 0, `across` mirrors them."""

    def pair(found: re.Match[str]) -> str:
        return f"{round(float(found[1]) * across, 1):g} {round(float(found[2]) * down, 1):g}"

    return tuple(replace(shape, path=_PAIR.sub(pair, shape.path), width=shape.width * down) for shape in shapes)
