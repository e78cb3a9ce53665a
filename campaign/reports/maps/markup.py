"""SVG elements. Every value is escaped here, and only attributes are used, which a strict CSP allows."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape

from font_source_sans_pro import font_files_ttf
from PIL import ImageFont

from rules.kernel.scene import OWNER, Colour, Point

INK = "#2a2622"
PAPER = "#f7f0dd"
NIGHT = "#232c38"
GOLD = "#ffd75e"

FONT_FAMILY = "'Source Sans Pro', 'Source Sans 3', 'Segoe UI', Roboto, Helvetica, Arial, sans-serif"
FONT_FILES: dict[int, str] = {600: font_files_ttf["SourceSansProSemibold"], 700: font_files_ttf["SourceSansProBold"]}

# A unit of the Scene is 100 in the SVG: browsers set type badly at sizes below 1.
UNIT = 100

# Stripes that rise to the right.
HATCH_GAP, HATCH_WIDTH, HATCH_OPACITY = 24, 3, 0.3

_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def legible(text: str) -> str:
    return _NOT_XML.sub(" ", text)


def words(text: str) -> str:
    return escape(legible(text))


def number(value: float) -> str:
    return f"{round(value, 3) + 0:g}"


def element(name: str, /, *children: str, **attributes: str | float | None) -> str:
    """Children are markup already. An attribute that is None is left out."""
    pairs = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{words(value) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{pairs}>{''.join(children)}</{name}>" if children else f"<{name}{pairs}/>"


def title(text: str) -> str:
    return element("title", words(text)) if text else ""


def described(heading: str, details: Iterable[str]) -> str:
    return title(heading) + "".join(element("desc", words(detail)) for detail in details)


def paint(colour: Colour | None) -> str:
    return "currentColor" if colour == OWNER else colour or "none"


def place(point: Point) -> str:
    return f"{point[0] * UNIT:.0f} {point[1] * UNIT:.0f}"


def trace(points: Sequence[Point]) -> str:
    return "M" + " ".join(map(place, points))


def enclose(outlines: Iterable[Sequence[Point]]) -> str:
    return "".join(trace(outline) + "Z" for outline in outlines)


@lru_cache(maxsize=32)
def font(weight: int, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT_FILES[weight], size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=20_000)
def measure(text: str, weight: int = 600) -> float:
    """The width of a text, at size 1."""
    return font(weight, 1000).getlength(legible(text)) / 1000
