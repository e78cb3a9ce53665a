"""Units and contacts, each with its tag and badges."""

from collections.abc import Iterator, Mapping, Sequence

from rules.boards.squares import Cell
from rules.kernel.scene import Side, Symbol, Token
from rules.kernel.seats import REFEREE
from rules.tactics import words
from rules.tactics.overrides.verbs import full_id
from rules.tactics.scene import badges
from rules.tactics.scene.board import at
from rules.tactics.scene.drawing import CELL
from rules.tactics.scene.silhouettes import ghost, silhouette
from rules.tactics.state import Contact, Unit
from rules.tactics.tables import FULL_HP, UNITS
from rules.tactics.texts import _
from rules.tactics.view import View

MEMORY = 2  # rounds for which a lost contact stays on the map
CRIPPLED = 3  # HP


def pieces(view: View, sides: Mapping[str, Side]) -> Iterator[Token]:
    for contact in remembered(view):
        if contact.cell not in view.in_sight:
            yield from _lost(view, contact)
    for contact in view.contacts.values():
        yield from _enemy(view, contact, sides[contact.side])
    for unit in view.units.values():
        if not unit.aboard:
            yield from _own(view, unit)


def remembered(view: View) -> list[Contact]:
    """The lost contacts that are still worth showing: fresh, and the latest on a cell where nobody is now seen."""
    taken = words.occupied(view)
    fresh = (contact for contact in view.lost.values() if view.round - (contact.lost_in or 0) < MEMORY)
    return list({contact.cell: contact for contact in fresh if contact.cell not in taken}.values())


def _own(view: View, unit: Unit) -> Iterator[Token]:
    details = _details(unit, words.condition(view, unit))
    title = words.piece(unit.id, unit.type)
    yield Token(unit.id, silhouette(unit.type), at(unit.cell), unit.cell, unit.side, "", title, CELL, details=details)
    yield from _badges(view, unit, unit.id, badges.OWN_TAG, bool(words.passengers(view, unit)))


def _enemy(view: View, contact: Contact, side: Side) -> Iterator[Token]:
    cell, id = contact.cell, full_id(side.id, contact.label) if view.viewer == REFEREE else contact.label
    details = _details(contact, words.contact_condition(view, contact))
    title = f"{words.piece(contact.label, contact.type)} ({side.name})"
    faces_west = view.viewer in view.sides or list(view.sides).index(side.id) % 2 == 1
    yield Token(id, silhouette(contact.type, faces_west), at(cell), cell, side.id, "", title, CELL, details=details)
    yield from _badges(view, contact, id, badges.ENEMY_TAG, bool(contact.cargo))
    if not words.is_duel(view):
        yield Token(id, side.emblem, at(cell, 33, -33), cell, side.id, side.initials, size=0.8)


def _lost(view: View, contact: Contact) -> Iterator[Token]:
    cell, side = contact.cell, contact.side
    seen = _("Last seen here in round {round}.", round=contact.lost_in)
    title = words.contact_name(view, contact)
    yield Token("", ghost(contact.type), at(cell), cell, side, title=title, size=CELL * 0.85, details=(seen,))
    yield Token("", badges.LOST_TAG, at(cell, 0, 35), cell, side, f"{contact.label}?", size=CELL * 0.85)


def _details(unit: Unit | Contact, notes: Sequence[str]) -> tuple[str, ...]:
    """The first is all that a phone shows while an order is given."""
    state = ", ".join([_("HP unknown") if unit.hp is None else _("{hp} HP", hp=unit.hp), *notes])
    figures, *more = words.abilities(UNITS[unit.type])
    return f"{state}. {figures}", *more


def _badges(view: View, unit: Unit | Contact, id: str, tag: Symbol, is_laden: bool) -> Iterator[Token]:
    """They bear the unit's id, so that a tap on one is a tap on the unit."""
    cell: Cell = unit.cell

    def badge(symbol: Symbol, right: int, down: int, label: str = "") -> Token:
        return Token(id, symbol, at(cell, right, down), cell, unit.side, label, size=CELL)

    if label := unit.id if isinstance(unit, Unit) else unit.label:
        yield badge(tag, 0 if unit.hp is None else -17, 35, label)
    if unit.hp is not None:
        health = badges.HEALTHY if unit.hp == FULL_HP else badges.WOUNDED if unit.hp > CRIPPLED else badges.CRIPPLED
        yield badge(health, 31, 35, str(unit.hp))
    if words.is_being_captured(view, cell):
        yield badge(badges.CAPTURE, -27, -33, str(view.buildings[cell].points))
    signs = {
        badges.CARGO: is_laden,
        badges.DIVED: unit.is_dived,
        badges.LOW_FUEL: words.counts_fuel(view, unit.type) and unit.fuel is not None and unit.fuel <= words.LOW_FUEL,
        badges.LOW_AMMO: words.counts_ammo(view, unit.type) and unit.ammo is not None and unit.ammo <= words.LOW_AMMO,
    }
    spots = [(-32, -32), (-32, 2), (32, 2)][words.is_being_captured(view, cell) :]
    for symbol, (right, down) in zip((symbol for symbol, shows in signs.items() if shows), spots, strict=False):
        yield badge(symbol, right, down)
