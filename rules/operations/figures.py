"""What a side's charts follow from turn to turn."""

from rules.kernel.extras import Figure
from rules.operations.texts import _
from rules.operations.view import View


def figures(view: View) -> list[Figure]:
    if not view.own:
        return []
    return [
        Figure("points", _("Victory points"), view.sides[view.viewer].score),
        Figure("regions", _("Regions"), sum(owner == view.viewer for owner in view.owners.values())),
        Figure("strength", _("HP of all units"), sum(unit.hp for unit in view.units.values())),
    ]
