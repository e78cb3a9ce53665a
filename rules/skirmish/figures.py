"""What a side's charts follow from turn to turn."""

from rules.kernel.extras import Figure
from rules.skirmish.texts import _
from rules.skirmish.view import View


def figures(view: View) -> list[Figure]:
    if view.viewer not in view.sides:
        return []
    charted = [
        Figure("standing", _("Points on the table"), view.standing),
        Figure("lost", _("Points lost in this battle"), sum(troop.points for troop in view.fallen.values())),
        Figure("contacts", _("Enemy units in sight"), len(view.contacts)),
    ]
    if view.rules.mode == "campaign":
        charted.append(Figure("wins", _("Battles won"), sum(result.winner == view.viewer for result in view.results)))
    return charted
