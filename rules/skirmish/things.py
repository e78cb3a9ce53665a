"""What a side's orders may name."""

from rules.boards.table import written
from rules.kernel.verbs import Named, Things
from rules.kernel.words import key
from rules.skirmish import words
from rules.skirmish.names import UNIT_NAMES
from rules.skirmish.texts import _
from rules.skirmish.troops import Contact, Troop, Unit
from rules.skirmish.verbs import MOUNT
from rules.skirmish.view import View


def things(view: View) -> Things:
    """A contact that was lost may be named for as long as it would come back under the same label."""
    contacts = {label: each for label, each in (view.contacts | view.lost).items() if each.keeps_label(view.turn)}
    units: list[Unit | Troop] = [*view.units.values(), *(view.reserve.values() if view.stage == "setup" else ())]
    return {
        "seat": {id: Named(seat.name) for id, seat in view.sides.items()},
        "unit": {unit.id: Named(UNIT_NAMES[unit.type](), _whereabouts(unit)) for unit in units},
        "contact": {label: _contact(each) for label, each in contacts.items()},
    }


def _contact(contact: Contact) -> Named:
    """It answers to its type, unless that is a weapon's name too: "TIRER U1 X2 CANON"."""
    name = UNIT_NAMES[contact.type]()
    return Named("", f"{name}, {written(contact.at)}", () if key(name) in MOUNT.by_key else (name,))


def _whereabouts(unit: Unit | Troop) -> str:
    """Short enough for one line of the order template on a phone."""
    if not isinstance(unit, Unit):
        return words.strength(unit)
    place = _("aboard {transport}", transport=unit.aboard) if unit.aboard else _("at {point}", point=written(unit.at))
    return ", ".join([place, _("{ap} AP", ap=unit.kind.ap)])
