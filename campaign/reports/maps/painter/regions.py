"""Parts of a picture, with hard edges: Pillow copies through such a mask several times faster than it blends."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from PIL import Image, ImageChops, ImageColor, ImageDraw

from campaign.reports.maps.painter.strokes import rough
from rules.kernel.scene import Point

Paths = Iterable[Sequence[Point]]


class Region:
    def __init__(self, mask: Image.Image) -> None:
        self.box = mask.getbbox() or (0, 0, 1, 1)
        self.mask = mask.crop(self.box)

    @classmethod
    def inside(cls, size: tuple[int, int], outlines: Paths) -> "Region":
        mask = Image.new("1", size)
        draw = ImageDraw.Draw(mask)
        for outline in outlines:
            draw.polygon(outline, 255)
        return cls(mask)

    @classmethod
    def along(cls, size: tuple[int, int], paths: Paths, width: float) -> "Region":
        mask = Image.new("1", size)
        draw = ImageDraw.Draw(mask)
        for path in paths:
            rough(draw, _thinned(path, width / 3), round(width))
        return cls(mask)

    def wash(self, picture: Image.Image, colour: str, opacity: float) -> None:
        picture.paste(picture.crop(self.box).point(_mixed(colour, opacity)), self.box, self.mask)

    def hatch(self, picture: Image.Image, colour: str, opacity: float, gap: float, width: float) -> None:
        """Stripes at 45°, a whole number of pixels apart: these are even, need no smoothing, and compress well."""
        period, run = max(2, round(gap)), max(1, round(width * math.sqrt(2)))
        stripes = Image.new("1", self.mask.size)
        draw = ImageDraw.Draw(stripes)
        for start in range(-(self.box[0] + self.box[1]) % period - period, sum(stripes.size), period):
            for x in range(start, start + run):
                draw.line((x, 0, x - stripes.height, stripes.height), 255)
        opacity = min(1, round(opacity * width * math.sqrt(2) / gap * period / run, 2))
        tinted = picture.crop(self.box).point(_mixed(colour, opacity))
        picture.paste(tinted, self.box, ImageChops.logical_and(self.mask, stripes))


@lru_cache(maxsize=256)
def _mixed(colour: str, opacity: float) -> tuple[int, ...]:
    return tuple(round(under + (over - under) * opacity) for over in ImageColor.getrgb(colour) for under in range(256))


def _thinned(path: Sequence[Point], least: float) -> list[Point]:
    """Without the ripples that a wide line would cover. The ends of long steps stay, since they are corners."""
    kept = list(path[:1])
    for point, following in pairwise(path[1:]):
        if math.dist(kept[-1], following) > least:
            kept.append(point)
    return [*kept, *path[-1:]]
