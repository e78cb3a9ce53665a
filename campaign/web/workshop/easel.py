"""What the painting script is given."""

import msgspec

from rules.kernel.scene import Point
from rules.kernel.workshop import Palette, Size, Workshop

UNIT = 100  # as symbols are drawn, in hundredths


def palette_data(palette: Palette) -> object:
    return msgspec.to_builtins(palette)


def size_name(size: Size) -> str:
    return f"{size[0]}x{size[1]}"


def grid_data(workshop: Workshop, size: Size) -> dict[str, object]:
    """Each outline is given once, about its cell's centre."""
    outlines: dict[tuple[Point, ...], int] = {}
    cells = []
    for cell in workshop.cells(size):
        x, y = cell.centre
        outline = tuple((round((across - x) * UNIT), round((down - y) * UNIT)) for across, down in cell.outline)
        cells.append((cell.id, round(x * UNIT), round(y * UNIT), outlines.setdefault(outline, len(outlines))))
    return {"size": size_name(size), "outlines": list(outlines), "cells": cells}
