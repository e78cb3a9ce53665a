"""What a side's orders may name."""

from rules.kernel.verbs import Named, Things
from rules.tactics.names import UNIT_NAMES
from rules.tactics.state import Unit
from rules.tactics.texts import _
from rules.tactics.view import View

_NAMELESS = Named()


def things(view: View) -> Things:
    """A contact that was lost is left out: its label is never used again, so it is no more a target than any other."""
    return {
        "seat": {id: Named(banner.name) for id, banner in view.sides.items()},
        "cell": dict.fromkeys(view.ground.board, _NAMELESS),
        "unit": {id: Named(UNIT_NAMES[unit.type](), _whereabouts(unit)) for id, unit in view.units.items()},
        "contact": {
            label: Named(UNIT_NAMES[contact.type](), contact.cell)
            for label, contact in view.contacts.items()
            if label == contact.label
        },
    }


def _whereabouts(unit: Unit) -> str:
    place = _("aboard {transport}", transport=unit.aboard) if unit.aboard else unit.cell
    return _("{place}, {hp} HP", place=place, hp=unit.hp)
