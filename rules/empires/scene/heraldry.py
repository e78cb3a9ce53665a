"""The realms' arms, and those of the independents."""

from rules.empires.lands import INDEPENDENT
from rules.empires.texts import _
from rules.empires.view import View
from rules.kernel import heraldry
from rules.kernel.scene import OWNER, Shape, Side, Symbol
from rules.kernel.shapes import INK, WHITE, disc

_FREE = Symbol("independent", (Shape(disc(0, 0, 19), WHITE, INK, 3), Shape("M-9 9V-9H-4V-4H4V-9H9V9Z", OWNER, INK, 2)))


def sides(view: View) -> dict[str, Side]:
    realms = heraldry.sides({realm: banner.seat for realm, banner in view.banners.items()}, view.viewer)
    return realms | {INDEPENDENT: Side(INDEPENDENT, _("Independent"), "#77716a", _FREE, "")}
