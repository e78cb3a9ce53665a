"""The picture that is mailed."""

import math
from io import BytesIO

import resvg_py
from PIL import Image

from campaign.reports.maps.markup import FONT_FILES
from campaign.reports.maps.page import extent, page
from rules.kernel.scene import Scene

MOST_BYTES = 250_000
MOST_PIXELS = 2_400_000
SHARPNESS = 2.6  # a phone has two or three dots to the CSS pixel


def as_png(scene: Scene) -> bytes:
    """The scene's focus, as sharp as the size allowed for it permits."""
    drawn = page(scene, scene.focus or extent(scene))
    zoom = min(SHARPNESS, math.sqrt(MOST_PIXELS / (drawn.width * drawn.height)))
    while True:
        png = _with_palette(_render(drawn.svg, round(drawn.width * zoom)))
        if len(png) < MOST_BYTES:
            return png
        zoom *= 0.95 * (MOST_BYTES / len(png)) ** 0.7


def _render(svg: str, width: int) -> Image.Image:
    # With the packaged font alone, every machine draws the same picture.
    png = resvg_py.svg_to_bytes(
        svg_string=svg, width=width, skip_system_fonts=True, font_files=list(FONT_FILES.values())
    )
    return Image.open(BytesIO(png)).convert("RGB")


def _with_palette(image: Image.Image) -> bytes:
    file = BytesIO()
    image.quantize(128, Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue()
