"""What a side's orders may name."""

from rules.boards.table import written
from rules.kernel.verbs import Named, Things
from rules.skirmish.names import UNIT_NAMES
from rules.skirmish.texts import _, plural
from rules.skirmish.troops import Troop, Unit
from rules.skirmish.view import View


def things(view: View) -> Things:
    """A contact that was lost may be named for as long as it would come back under the same label."""
    contacts = {label: each for label, each in (view.contacts | view.lost).items() if each.keeps_label(view.turn)}
    units: list[Unit | Troop] = [*view.units.values(), *(view.reserve.values() if view.stage == "setup" else ())]
    return {
        "seat": {id: Named(seat.name) for id, seat in view.sides.items()},
        "unit": {unit.id: Named(UNIT_NAMES[unit.type](), _whereabouts(unit)) for unit in units},
        # A contact has no name: in "FIRE U1 X2 MG", MG is the weapon.
        "contact": {
            label: Named("", f"{UNIT_NAMES[each.type]()}, {written(each.at)}") for label, each in contacts.items()
        },
    }


def _whereabouts(unit: Unit | Troop) -> str:
    notes = [plural("{n} figure", "{n} figures", unit.strength)] if unit.kind.figures > 1 else []
    if isinstance(unit, Unit):
        place = (
            _("aboard {transport}", transport=unit.aboard) if unit.aboard else _("at {point}", point=written(unit.at))
        )
        notes = [place, *notes, _("{ap} AP", ap=unit.kind.ap)]
    return ", ".join(notes)
