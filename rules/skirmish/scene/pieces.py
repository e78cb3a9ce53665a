"""Units and contacts: their models, what a tap tells of them, and their ranges."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.boards.table import Point, survey, written
from rules.kernel.languages import all_of, capitalised
from rules.kernel.scene import Ring, Token
from rules.skirmish import words
from rules.skirmish.names import KIT_NAMES, WEAPON_NAMES
from rules.skirmish.scene import signs
from rules.skirmish.scene.models import ghost, model
from rules.skirmish.scene.table import SCALE, TABLE, at
from rules.skirmish.scene.tags import Piece
from rules.skirmish.tables import UnitType, Weapon
from rules.skirmish.texts import _
from rules.skirmish.troops import Contact, Unit
from rules.skirmish.view import View


def own(view: View, unit: Unit, planned: Mapping[str, Unit], ap: int) -> Piece:
    """Its tag stays where it stands. Its ranges are from where the sheet leaves it, with the AP that are left."""
    there = planned.get(unit.id, unit)
    piece = _unit(view, view.viewer, there, planned, ap)
    return replace(piece, figures=unit.figures, facing=unit.facing)


def revealed(view: View, side: str, unit: Unit) -> Piece:
    """For a viewer who sees everything. The referee's overrides name it with its side."""
    piece = _unit(view, side, unit, view.armies[side], unit.kind.ap)
    title = f"{piece.title} ({view.sides[side].name})"
    return replace(piece, id=f"{side}{unit.id}", paper=signs.PAPER, title=title)


def _unit(view: View, side: str, unit: Unit, army: Mapping[str, Unit], ap: int) -> Piece:
    kind, move = unit.kind, view.sky.move(unit.kind, unit.options)
    riders = [other for other in army.values() if other.aboard == unit.id]
    figures = [_("{ap} AP of {move} cm", ap=kind.ap, move=words.cm(move)), *words.ranges(view.sky, kind, unit.weapons)]
    state = [words.strength(unit), *words.kit(unit), *_footing(view, kind, unit.at)]
    details = [", ".join(figures), capitalised(", ".join(filter(None, state)))]
    if riders:
        details.append(_("Aboard: {units}", units=all_of(words.piece(rider.id, rider.type) for rider in riders)))
    rings = () if unit.aboard else tuple(_rings(view, kind, unit.at, move, ap, unit.weapons))
    label, title = unit.id + "+" * bool(riders), words.piece(unit.id, unit.type)
    return Piece(
        unit.id,
        label,
        unit.type,
        side,
        unit.figures,
        unit.facing,
        signs.GOLD,
        title,
        tuple(filter(None, details)),
        rings,
    )


def enemy(view: View, contact: Contact) -> Piece:
    kind, move = contact.kind, view.sky.move(contact.kind)
    figures = [_("{ap} AP of {move} cm", ap=kind.ap, move=words.cm(move)), *words.ranges(view.sky, kind, kind.weapons)]
    state = [_("At {point}", point=written(contact.at)), words.sighted(contact), *_footing(view, kind, contact.at)]
    state += [KIT_NAMES[contact.sidearm]()] if contact.sidearm else []
    return Piece(
        *(contact.label, contact.label, contact.type, view.enemy, contact.figures, contact.facing, signs.PAPER),
        title=f"{words.piece(contact.label, contact.type)} ({view.sides[view.enemy].name})",
        details=(", ".join(filter(None, state)), ", ".join(figures)),
        rings=tuple(_rings(view, kind, contact.at, move, kind.ap, kind.weapons)),
    )


def lost(view: View, contact: Contact) -> Piece:
    seen = _("Last seen at {point} in round {round}.", point=written(contact.at), round=contact.lost_in)
    title = _("{unit}, lost from sight", unit=words.piece(contact.label, contact.type))
    return Piece(
        "", f"{contact.label}?", contact.type, view.enemy, contact.figures, contact.facing, signs.ASH, title, (seen,)
    )


def _footing(view: View, kind: UnitType, point: Point) -> Iterator[str]:
    ground = survey(view.table)
    if kind.gear == "gun" or (kind.gear == "foot" and ground.is_cover(point)):
        yield _("in cover")
    if height := ground.height(point):
        yield _("height {n}", n=height)


def _rings(view: View, kind: UnitType, point: Point, move: int, ap: int, weapons: tuple[Weapon, ...]) -> Iterator[Ring]:
    centre = at(point)
    for spent in range(1, ap + 1):
        yield Ring(centre, spent * move * SCALE, _("{n} AP", n=spent), "move")
    for weapon in (weapon for weapon in weapons if not view.sky.forbids(weapon)):
        name, level = WEAPON_NAMES[weapon.name](), view.sky.range(kind, weapon)
        yield Ring(centre, level * SCALE, f"{name} {words.cm(level)}", "weapon")
        downhill = view.sky.range(kind, weapon, is_downhill=True)
        if survey(view.table).height(point) and downhill > level:
            yield Ring(centre, downhill * SCALE, _("downhill {n}", n=words.cm(downhill)), "weapon")
        if weapon.shortest > kind.radius * 2:
            yield Ring(centre, weapon.shortest * SCALE, _("min. {n}", n=words.cm(weapon.shortest)), "minimum")


def models(piece: Piece, *, is_faint: bool = False) -> Iterator[Token]:
    symbol = ghost(piece.type) if is_faint else model(piece.type)
    # In steps too small to see, so that the painter has few models to draw.
    bearing = 10 * round(piece.facing / 10) % 360
    area = None if piece.id else TABLE
    yield from (Token(piece.id, symbol, at(figure), area, piece.side, bearing=bearing) for figure in piece.figures)


def touch(piece: Piece) -> Token:
    """The first token with its id, so a screen takes this for where it is."""
    middle = min(piece.figures, key=lambda a: sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for b in piece.figures))
    return Token(piece.id, signs.TOUCH, at(middle), owner=piece.side, size=1.25, pin=(0, 0))
