"""SVG elements. Every value is escaped here, and only attributes are used, which a strict CSP allows."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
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

_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def words(text: str) -> str:
    return escape(_NOT_XML.sub(" ", text))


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


@cache
def _font(weight: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT_FILES[weight], 1000, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=20_000)
def measure(text: str, weight: int = 600) -> float:
    """The width of a text, at size 1."""
    return _font(weight).getlength(_NOT_XML.sub(" ", text)) / 1000


def lettered(
    text: str, x: float, y: float, size: float, most: float, weight: int = 600, **attributes: str | float | None
) -> str:
    """Text whose capitals are centred on y. Its length is stated, so that it fits in any reader's font."""
    while len(text) > 2 and measure(text, weight) * size > most * 1.7:
        text = text[: min(len(text) - 2, 120)] + "…"
    if not text:
        return ""
    return element(
        "text",
        words(text),
        x=round(x, 1),
        y=round(y + size * 0.33, 1),
        font_size=size,
        font_weight=weight,
        textLength=round(min(most, measure(text, weight) * size), 1),
        lengthAdjust="spacingAndGlyphs",
        **attributes,
    )
