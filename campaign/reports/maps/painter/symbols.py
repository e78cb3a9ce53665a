"""A ruleset's symbols are SVG paths, so resvg draws each once for a size and a colour."""

import math
import re
from functools import lru_cache
from io import BytesIO

import resvg_py
from PIL import Image

from campaign.reports.maps.markup import element
from campaign.reports.maps.painter.picture import Rectangle
from campaign.reports.maps.painter.sprites import SHELF, Sprite
from campaign.reports.maps.svg import root

SMALL = 128  # pixels from the middle
_STEPS = 70  # small symbols whose sizes are 1.4% apart share a sprite
_PROBE = 0.1


def symbol_sprite(shapes: str, owner: str, scale: float, bearing: int, visible: Rectangle) -> Sprite:
    """`shapes` is markup. `visible` is the picture's box, from the symbol's origin."""
    owner = owner if "currentColor" in shapes else "#000000"
    reach = _reach(shapes)
    if is_small := reach * scale < SMALL:
        scale = math.exp(round(_STEPS * math.log(scale)) / _STEPS)
    half = math.ceil(reach * scale) + 1
    if is_small:
        return _drawn(shapes, owner, scale, bearing, (-half, -half, half, half))
    # Such as a range circle, which must keep its exact size and may be far larger than the picture.
    left, top = max(visible[0], -half), max(visible[1], -half)
    right, bottom = max(left + 1, min(visible[2], half)), max(top + 1, min(visible[3], half))
    return _drawn(shapes, owner, scale, bearing, (left, top, right, bottom))


@SHELF.keeps
def _drawn(shapes: str, owner: str, scale: float, bearing: int, box: Rectangle) -> Sprite:
    left, top, right, bottom = box
    moved = element("g", shapes, color=owner, transform=f"translate({-left} {-top}) scale({scale}) rotate({bearing})")
    image = _rendered(root(moved, width=right - left, height=bottom - top))
    inked = image.getbbox() or (0, 0, 1, 1)
    return Sprite(image.crop(inked), left + inked[0], top + inked[1])


@lru_cache(maxsize=1024)
def _reach(shapes: str) -> float:
    """No ink is farther from the origin. An SVG of no stated size ends where its drawing does, strokes aside."""
    turned = (element("g", shapes, transform=f"scale({_PROBE}) rotate({angle})") for angle in (0, 180))
    size = _rendered(root(element("path", d="M0 0H1V1Z"), *turned)).size
    widths = map(float, re.findall(r'stroke-width="([^"]+)"', shapes))
    return (math.hypot(*size) + 1) / _PROBE + max(widths, default=0) / 2


def _rendered(svg: str) -> Image.Image:
    return Image.open(BytesIO(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True))).convert("RGBA")
