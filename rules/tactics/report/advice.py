"""What a player would be sorry to have overlooked."""

from collections.abc import Iterator

from rules.kernel.languages import all_of
from rules.kernel.report import Item
from rules.tactics import fire, movement, words
from rules.tactics.names import POWER_WORDS
from rules.tactics.report.holdings import free_factories
from rules.tactics.state import Unit
from rules.tactics.tables import POWER_COST
from rules.tactics.texts import _, plural
from rules.tactics.view import View
from rules.tactics.words import written

LAST_ROUNDS = 3
MOST_HINTS = 4  # of one kind: a large army's would bury the rest


def advice(view: View) -> Iterator[Item]:
    units = [unit for unit in view.units.values() if not unit.aboard]
    yield from _threats(view, units)
    yield from _last_rounds(view)
    if view.sides[view.viewer].general and view.meter >= POWER_COST:
        general = view.sides[view.viewer].general
        text = _("You can use {power}: {effect}.", power=POWER_WORDS[general], effect=words.POWER_EFFECTS[general]())
        yield Item(text, tone="good", suggestion=written("POWER"))
    yield from _shortages(view, units)
    yield from list(_shots(view, units))[:MOST_HINTS]
    yield from list(_captures(view, units))[:MOST_HINTS]
    yield from _factories(view)


def _threats(view: View, units: list[Unit]) -> Iterator[Item]:
    for cell, building in view.buildings.items():
        if building.owner == view.viewer and words.is_being_captured(view, cell):
            is_hq = view.ground[cell].name == "hq"
            text = _(
                "Points left: {points}. Destroy the unit on it, or wound it to slow it down.",
                points=building.points,
            )
            title = (
                _("Your HQ at {cell} is being captured: if it falls, you are out", cell=cell)
                if is_hq
                else _("{place} is being captured", place=words.place(view, cell))
            )
            yield Item(text, title=title, tone="bad" if is_hq else "warning")
    if len(view.units) == 1 and view.contacts:
        yield Item(_("{unit} is your last unit: if it is destroyed, you are out.", unit=units[0].id), tone="warning")


def _last_rounds(view: View) -> Iterator[Item]:
    if (left := view.rules.rounds - view.round + 1) <= LAST_ROUNDS:
        text = plural(
            "You have {n} turn left: this one. The game then goes to the best score.",
            "You have {n} turns left, with this one. The game then goes to the best score.",
            left,
        )
        yield Item(text, tone="warning", rule="tactics.victory.limit")


def _shortages(view: View, units: list[Unit]) -> Iterator[Item]:
    low = [unit for unit in units if words.counts_fuel(view, unit.type) and unit.fuel <= words.LOW_FUEL]
    groups = (
        (_("About to crash for want of fuel"), [unit for unit in low if unit.kind.domain == "air"]),
        (_("Low on fuel"), [unit for unit in low if unit.kind.domain != "air" and unit.fuel]),
        (_("Out of fuel, and unable to move"), [unit for unit in low if not unit.fuel]),
        (_("Out of ammunition"), [unit for unit in units if words.counts_ammo(view, unit.type) and not unit.ammo]),
    )
    for title, short in groups:
        if short:
            names = all_of(words.piece(unit.id, unit.type) for unit in short)
            text = _("{units}. To refill, end the turn on a base of yours or next to an APC.", units=names)
            yield Item(text, title=title, tone="warning", rule="tactics.supply.refill")


def _shots(view: View, units: list[Unit]) -> Iterator[Item]:
    enemies = view.enemies()
    for unit in units:
        if not words.is_being_captured(view, unit.cell) and (target := fire.best_target(view, unit, enemies)):
            names = {"unit": words.piece(unit.id, unit.type), "target": words.piece(target.id, target.type)}
            yield Item(_("{unit} has {target} in range.", **names), suggestion=written(f"FIRE {unit.id} {target.id}"))


def _captures(view: View, units: list[Unit]) -> Iterator[Item]:
    if going_on := [unit.id for unit in units if words.is_being_captured(view, unit.cell)]:
        text = plural(
            "{units} goes on capturing if you give it no order.",
            "{units} go on capturing if you give them no orders.",
            len(going_on),
            units=all_of(going_on),
        )
        yield Item(text)
    enemies = {contact.cell for contact in view.contacts.values()}
    prizes = {cell for cell, building in view.buildings.items() if building.owner != view.viewer} - enemies
    walkers = [unit for unit in units if unit.kind.class_ == "infantry" and unit.id not in going_on]
    free = prizes - {unit.cell for unit in units}
    for unit in walkers:
        name = words.piece(unit.id, unit.type)
        if unit.cell in prizes:
            text = _("{unit} can capture {place}, where it stands.", unit=name, place=words.place(view, unit.cell))
            yield Item(text, suggestion=written(f"CAPTURE {unit.id}"))
        elif cell := next((cell for cell in movement.reach(view, unit, enemies) if cell in free), None):
            free.remove(cell)
            text = _(
                "{unit} can reach {place}. To start taking it, add {order}.",
                unit=name,
                place=words.place(view, cell),
                order=written(f"CAPTURE {unit.id}"),
            )
            yield Item(text, suggestion=written(f"MOVE {unit.id} {cell}"))


def _factories(view: View) -> Iterator[Item]:
    cheapest = {cell: words.for_sale(view, view.ground[cell].builds)[0] for cell in free_factories(view)}
    if idle := [cell for cell, kind in cheapest.items() if kind.cost <= view.funds]:
        text = plural(
            "You have {funds} to spend, and a free factory at {cells}.",
            "You have {funds} to spend, and free factories at {cells}.",
            len(idle),
            funds=view.funds,
            cells=all_of(idle),
        )
        yield Item(text, suggestion=written(f"BUY {cheapest[idle[0]].name} {idle[0]}"))
