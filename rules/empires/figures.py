"""What a realm's charts follow from turn to turn."""

from rules.empires.texts import _
from rules.empires.view import View
from rules.kernel.extras import Figure


def figures(view: View) -> list[Figure]:
    if view.viewer not in view.realms:
        return []
    return [
        Figure("lands", _("Lands, in hexes"), len(view.lands())),
        Figure("army", _("Army, in points"), view.realm.points),
        Figure("treasury", _("Treasury, in crowns"), view.realm.crowns),
    ]
