"""What the art is drawn with. A cell runs from -50 to 50.

Every path is made of absolute pairs of x and y (M, L, Q, C and Z only), so that it can be scaled and mirrored.
"""

from rules.kernel.scene import OWNER, Colour, Shape
from rules.kernel.shapes import WHITE, flat, inked

CELL = 1.3  # in the Scene's units: a map of twenty is then mailed about as many dots wide as a phone's screen

IRON = "#4a4d55"
STEEL = "#c5cad1"
GLASS = "#bfeaff"
YELLOW = "#ffd23f"
RED = "#d92b20"


def solid(path: str, colour: Colour = OWNER) -> Shape:
    return inked(path, colour, 2.6)


def shine(path: str) -> Shape:
    return flat(path, WHITE, 0.38)
