"""What a side's charts follow from turn to turn."""

from rules.kernel.extras import Figure
from rules.tactics.tables import FULL_HP
from rules.tactics.texts import _
from rules.tactics.view import View


def figures(view: View) -> list[Figure]:
    if view.viewer not in view.sides:
        return []
    worth = sum(unit.kind.cost * unit.hp for unit in view.units.values()) // FULL_HP
    return [
        Figure("buildings", _("Buildings"), sum(each.owner == view.viewer for each in view.buildings.values())),
        Figure("army", _("Worth of the army"), worth),
        Figure("funds", _("Funds"), view.funds),
    ]
