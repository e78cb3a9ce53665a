"""What a tap on a unit or a cell offers, given the rest of the sheet."""

from collections.abc import Iterator, Sequence

from rules.boards.squares import Cell
from rules.kernel.shortcuts import Shortcut
from rules.kernel.verbs import Order
from rules.tactics import fire, movement, words
from rules.tactics.names import POWER_WORDS, UNIT_NAMES
from rules.tactics.rehearsal import Foreseen, Rehearsal, rehearse
from rules.tactics.state import Unit
from rules.tactics.tables import POWERS
from rules.tactics.texts import _
from rules.tactics.view import View


def shortcuts(view: View, sheet: Sequence[Order], subject: str) -> list[Shortcut]:
    if not view.is_to_play:
        return []
    if subject in view.ground.board:
        return [*_commands(view, sheet, subject), *_purchases(view, sheet, subject)]
    if subject not in view.units or view.stage != "turn":
        return []
    rehearsal = Rehearsal(view)
    rehearsal.play(sheet)
    unit = rehearsal.side.units[subject]  # where the sheet leaves it
    # Once it has an order the map goes dark again, so that a tap on the next unit cannot change this one's.
    is_fresh = not any(order["unit"] == subject and order.verb != "REPAIR" for order in sheet)
    is_fresh = is_fresh and not unit.aboard and unit.cell == view.units[subject].cell
    return [
        *_shots(view, sheet, unit),
        *_deeds(view, sheet, unit),
        *_landings(view, sheet, rehearsal, unit, is_lit=not is_fresh),
        *(_moves(view, sheet, rehearsal, unit) if is_fresh else ()),
    ]


def _tried(view: View, sheet: Sequence[Order], line: str) -> Foreseen | None:
    """What would come of adding the line, if it would be carried out."""
    order = words.PARSER.stored(line)
    amended = [order if other.slot == order.slot else other for other in sheet]
    played = rehearse(view, amended if order in amended else [*amended, order])
    return next((each for each in played if each.order is order and each.verdict.outcome == "done"), None)


def _purchases(view: View, sheet: Sequence[Order], cell: Cell) -> Iterator[Shortcut]:
    others = [order for order in sheet if order.verb == "BUY" and order["cell"] != cell]
    for kind in words.for_sale(view):
        if _tried(view, others, line := f"BUY {kind.name} {cell}"):
            yield Shortcut(line, UNIT_NAMES[kind.name](), str(kind.cost))


def _commands(view: View, sheet: Sequence[Order], cell: Cell) -> Iterator[Shortcut]:
    """The general's, which are given at the HQ."""
    if not view.rules.generals or view.ground[cell].name != "hq" or view.buildings[cell].owner != view.viewer:
        return
    if view.stage == "setup":
        for power in POWERS:
            yield Shortcut(f"GENERAL {power}", str(POWER_WORDS[power]), words.POWER_EFFECTS[power]())
    elif _tried(view, sheet, "POWER"):
        yield Shortcut("POWER", _("Use your power"), words.power(view.sides[view.viewer].general))


def _shots(view: View, sheet: Sequence[Order], unit: Unit) -> Iterator[Shortcut]:
    ranges = fire.ranges(view, unit)
    furthest = ranges[-1] + 1 if ranges else 0  # BARRAGE may be on the sheet
    has_fired = any(order.verb == "FIRE" and order["unit"] == unit.id for order in sheet)
    for label, contact in view.contacts.items():
        if contact.cell in view.ground.board.within(unit.cell, furthest):
            tried = _tried(view, sheet, line := f"FIRE {unit.id} {label}")
            if tried and tried.forecast:
                odds = _(
                    "deals {dealt}, takes {taken}", dealt=round(tried.forecast.dealt), taken=round(tried.forecast.taken)
                )
                name = _("Fire at {target}", target=words.piece(label, contact.type))
                yield Shortcut(line, name, odds, "" if has_fired else contact.cell)
    has_moved = unit.cell != view.units[unit.id].cell
    has_action = any(order.slot == ("action", unit.id) for order in sheet)
    # In fog, a move may find a target that is not on the map yet.
    if view.rules.fog and has_moved and not has_action and not unit.aboard and unit.kind.range == (1, 1):
        yield Shortcut(f"FIRE {unit.id} ANY", _("Fire at will"))


def _deeds(view: View, sheet: Sequence[Order], unit: Unit) -> Iterator[Shortcut]:
    if _tried(view, sheet, line := f"CAPTURE {unit.id}"):
        yield Shortcut(line, _("Capture {place}", place=words.place(view, unit.cell)))
    for verb, label in ("DIVE", _("Dive")), ("SURFACE", _("Surface")):
        if unit.kind.class_ == "submarine" and _tried(view, sheet, line := f"{verb} {unit.id}"):
            yield Shortcut(line, label)


def _landings(
    view: View, sheet: Sequence[Order], rehearsal: Rehearsal, unit: Unit, *, is_lit: bool
) -> Iterator[Shortcut]:
    passengers = [unit] if unit.aboard else rehearsal.side.passengers(unit)
    for passenger in passengers:
        for cell in view.ground.board.neighbours(unit.cell):
            if _tried(view, sheet, line := f"UNLOAD {passenger.id} {cell}"):
                label = _("Unload {unit} at {cell}", unit=passenger.id, cell=cell)
                yield Shortcut(line, label, area=cell if is_lit and passenger is passengers[0] else "")


def _moves(view: View, sheet: Sequence[Order], rehearsal: Rehearsal, unit: Unit) -> Iterator[Shortcut]:
    taken = rehearsal.state.occupants()
    for cell in movement.reach(rehearsal.state, unit, {contact.cell for contact in view.contacts.values()}):
        if cell not in taken:
            yield Shortcut(f"MOVE {unit.id} {cell}", area=cell)
        elif unit.kind.class_ in taken[cell].kind.carries:
            tried = _tried(view, sheet, line := f"LOAD {unit.id} {taken[cell].id}")
            if tried and tried.verdict.reason == "loaded":
                yield Shortcut(
                    line, _("Board {transport}", transport=words.piece(taken[cell].id, taken[cell].type)), area=cell
                )
