"""What a tap on a unit, a contact or a point offers, given the rest of the sheet."""

import re
from collections.abc import Iterator, Sequence

from rules.boards.table import distance, read_point, region
from rules.kernel.languages import capitalised
from rules.kernel.shortcuts import TAPPED, Shortcut
from rules.kernel.verbs import POINT, Order
from rules.skirmish import fire, melee, words
from rules.skirmish.forces import misfit, tidy
from rules.skirmish.formation import routes_for
from rules.skirmish.names import KIT_NAMES, UNIT_NAMES
from rules.skirmish.rehearsal import Rehearsal
from rules.skirmish.tables import BOARDING, CHOSEN_SIDEARMS, UNITS, Need
from rules.skirmish.texts import _
from rules.skirmish.troops import Contact, Unit
from rules.skirmish.view import View


def shortcuts(view: View, sheet: Sequence[Order], subject: str) -> list[Shortcut] | None:
    if view.viewer not in view.sides:
        return None
    if not view.is_to_play:
        return []
    rehearsal = Rehearsal(view)
    rehearsal.play(sheet)
    if view.stage == "setup":
        is_point = re.fullmatch(POINT.pattern, subject, re.ASCII)
        return list(_at_point(view, sheet, rehearsal, subject) if is_point else _survivor(view, subject))
    units = rehearsal.side.units  # where the sheet leaves them
    if contact := view.contacts.get(subject):
        ready = (unit for unit in units.values() if _can_act(rehearsal, unit))
        return [each for unit in ready for each in attacks(view, rehearsal, unit, contact, names_unit=True)]
    return list(_for_unit(view, sheet, rehearsal, units[subject])) if subject in units else []


def _can_act(rehearsal: Rehearsal, unit: Unit) -> bool:
    return not unit.aboard and rehearsal.turn.ap_left(unit) > 0


def _for_unit(view: View, sheet: Sequence[Order], rehearsal: Rehearsal, unit: Unit) -> Iterator[Shortcut]:
    left = _("{n} AP left", n=rehearsal.turn.ap_left(unit))
    if _can_act(rehearsal, unit):
        yield Shortcut(f"MOVE {unit.id} {TAPPED}", _("Tap the table to move."), left)
        for contact in sorted(view.contacts.values(), key=lambda contact: distance(unit.at, contact.at)):
            yield from attacks(view, rehearsal, unit, contact)
        # A move may find a target that is not on the map yet.
        if view.rules.fog and unit.weapons and unit.figures != view.units[unit.id].figures:
            yield Shortcut(f"FIRE {unit.id} ANY", _("Fire at will"))
        for other in rehearsal.side.units.values():
            is_near = other.kind.seats and distance(unit.at, other.at) <= BOARDING
            if is_near and _works(view, sheet, line := f"LOAD {unit.id} {other.id}"):
                yield Shortcut(line, _("Board {transport}", transport=words.piece(other.id, other.type)))
    elif unit.aboard and rehearsal.turn.ap_left(unit):
        yield Shortcut(
            f"UNLOAD {unit.id} {TAPPED}", _("Tap beside {transport} to get down.", transport=unit.aboard), left
        )
    for rider in [unit] if unit.aboard else rehearsal.side.passengers(unit):
        if _works(view, sheet, line := f"UNLOAD {rider.id}"):
            yield Shortcut(line, _("Unload {unit}", unit=words.piece(rider.id, rider.type)))


def _works(view: View, sheet: Sequence[Order], line: str) -> bool:
    order = words.PARSER.stored(line)
    return any(each.order is order and each.verdict.outcome == "done" for each in Rehearsal(view).play([*sheet, order]))


def attacks(
    view: View, rehearsal: Rehearsal, unit: Unit, contact: Contact, *, names_unit: bool = False
) -> Iterator[Shortcut]:
    """For a tapped unit, the contact is ringed, and a tap on it fires or, if only that will do, assaults."""
    ringed, names = "" if names_unit else contact.label, {"unit": unit.id, "target": contact.label}
    if shot := fire.forecast(view, unit, contact, rehearsal.side.units.values()):
        label = _("Fire with {unit}", **names) if names_unit else _("Fire at {target}", **names)
        yield Shortcut(f"FIRE {unit.id} {contact.label}", label, fire_odds(shot, contact), token=ringed)
    if fight := melee.forecast(view, unit, contact):
        label = _("Assault with {unit}", **names) if names_unit else _("Assault {target}", **names)
        odds = _("kills {kills}, loses {losses}", kills=words.tenths(fight.kills), losses=words.tenths(fight.losses))
        yield Shortcut(f"MELEE {unit.id} {contact.label}", label, odds, token="" if shot else ringed)


def fire_odds(shot: fire.Forecast, contact: Contact) -> str:
    roll = words.roll(Need(shot.least, shot.dice))
    if len(contact.figures) == 1:
        return _("{roll}, {chance}%", roll=roll, chance=round(100 * shot.kills))
    return _("{roll}, kills {kills}", roll=roll, kills=words.tenths(shot.kills))


def _at_point(view: View, sheet: Sequence[Order], rehearsal: Rehearsal, point: str) -> Iterator[Shortcut]:
    side, at = rehearsal.side, read_point(point)
    if bought := next((order for order in sheet if order.verb == "BUY" and order["point"] == point), None):
        yield from _options(bought, side.funds)
    elif placed := next((order for order in sheet if order.verb == "PLACE" and order["point"] == point), None):
        yield from _refill(view, placed["unit"])
    elif at in region(view.zone(view.viewer)):
        for troop in side.reserve.values():
            if routes_for(view.table, troop.kind).allows(at):
                yield Shortcut(f"PLACE {troop.id} {point}", _("Place {unit}", unit=words.piece(troop.id, troop.type)))
        has_leader = any(each.type == "LEADER" for each in (*side.units.values(), *side.reserve.values()))
        for name, kind in UNITS.items():
            is_for_sale = (cost := kind.points * kind.figures) <= side.funds and not (name == "LEADER" and has_leader)
            if is_for_sale and routes_for(view.table, kind).allows(at):
                yield Shortcut(f"BUY {name} {point}", UNIT_NAMES[name](), str(cost))


def _options(order: Order, funds: int) -> Iterator[Shortcut]:
    """The same purchase with one more option, or with another side arm."""
    kind, had = UNITS[order["type"]], tidy(order.all("options"))
    for option in kind.options:
        kept = (each for each in had if not (each in CHOSEN_SIDEARMS and option in CHOSEN_SIDEARMS))
        wanted = tidy([*kept, option])
        extra = (kind.price(wanted) - kind.price(had)) * kind.figures
        is_news = option not in had and (option != "KNIFE" or any(each in CHOSEN_SIDEARMS for each in had))
        if is_news and extra <= funds and not misfit(kind.name, wanted):
            line = " ".join(["BUY", kind.name, order["point"], *wanted])
            yield Shortcut(line, capitalised(KIT_NAMES[option]()), f"{extra:+}" if extra else "")


def _survivor(view: View, id: str) -> Iterator[Shortcut]:
    if id in view.reserve:
        yield Shortcut(f"PLACE {id} {TAPPED}", _("Tap your zone to place it."))
        yield from _refill(view, id)


def _refill(view: View, id: str) -> Iterator[Shortcut]:
    if (troop := view.reserve.get(id)) and (missing := troop.kind.figures - troop.strength):
        yield Shortcut(f"REFILL {id}", _("Refill"), str(missing * troop.price))
