"""What an order that is being given by taps will probably point to next."""

from collections.abc import Sequence

from rules.kernel.verbs import Order
from rules.skirmish import fire
from rules.skirmish.troops import Contact, Unit
from rules.skirmish.view import View


def targets(view: View, begun: Order, kind: str) -> Sequence[str] | None:
    """The rest of the sheet is not known here, so distances are left out: the unit may move first."""
    if not view.is_to_play or view.stage != "turn":
        return None
    unit = view.units.get(begun["unit"])
    if kind == "contact" and unit:
        return [label for label, contact in view.contacts.items() if _can_harm(unit, contact, begun.verb)]
    if kind == "unit" and unit:
        return [id for id, other in view.units.items() if other.kind.seats]
    if kind == "unit":
        return [id for id, each in view.units.items() if _might(each, begun.verb)]
    return None


def _can_harm(unit: Unit, contact: Contact, verb: str) -> bool:
    if verb == "MELEE":
        return not contact.kind.is_vehicle
    return any(fire.mark(contact.kind, False) in weapon.needs for weapon in unit.weapons)


def _might(unit: Unit, verb: str) -> bool:
    rides = unit.kind.gear == "foot"
    return {"FIRE": bool(unit.weapons), "MELEE": bool(unit.sidearm), "LOAD": rides, "UNLOAD": rides}.get(verb, True)
