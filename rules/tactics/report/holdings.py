"""How things stand: the game, the viewer's army, the enemy's, and what is for sale."""

from collections.abc import Iterator, Sequence

from rules.boards.squares import Cell, reading_order
from rules.kernel.languages import all_of, one_of
from rules.kernel.report import Block, Grid, Paragraph
from rules.tactics import words
from rules.tactics.names import POWER_WORDS, UNIT_NAMES, UNIT_WORDS
from rules.tactics.scene.pieces import remembered
from rules.tactics.state import Contact
from rules.tactics.tables import POWER_COST, UnitType
from rules.tactics.texts import _, plural
from rules.tactics.view import View


def situation(view: View) -> Iterator[str]:
    me = view.sides.get(view.viewer)
    if me and not me.is_out and view.rules.mode != "battle":
        owned = sum(building.owner == view.viewer for building in view.buildings.values())
        yield plural(
            "Funds: {funds}. Your {n} building pays {n} a turn.",
            "Funds: {funds}. Your {n} buildings pay {n} a turn.",
            owned,
            funds=view.funds,
        )
    if me and not me.is_out and me.general:
        yield _(
            "Meter: {meter} of the {cost} needed for {power}.",
            meter=view.meter,
            cost=POWER_COST,
            power=words.power(me.general),
        )
    if view.weather != "clear":
        yield words.WEATHER_EFFECTS[view.weather]()
    for side, name in view.powers.items():
        yield _("In force for {side}: {power}.", side=words.side_name(view, side), power=words.power(name))


def standings(view: View) -> Iterator[Block]:
    """Left out where it would only name the viewer and its rival."""
    if view.stage == "setup" or (words.is_duel(view) and view.rules.fog and not view.rules.generals):
        return
    has_funds = view.rules.mode != "battle" and all(side.funds is not None for side in view.sides.values())
    rows = []
    for id in view.order:
        side = view.sides[id]
        row: list[str | int] = [_("{side} (out)", side=side.name) if side.is_out else side.name]
        row.append(0 if side.is_out else sum(building.owner == id for building in view.buildings.values()))
        row += [side.funds or 0] if has_funds else []
        if view.rules.generals:
            general = str(POWER_WORDS[side.general]) if side.general else ""
            row.append(general if side.meter is None or not general else f"{general} {side.meter}/{POWER_COST}")
        rows.append(tuple(row))
    headings = [_("Side"), _("Buildings"), *[_("Funds")] * has_funds, *[_("General")] * view.rules.generals]
    yield Grid(tuple(headings), tuple(rows))
    if view.rules.fog and not view.armies and view.stage != "over":
        yield Paragraph(_("Buildings are counted as last seen."), "quiet")


def army(view: View) -> Iterator[Block]:
    if view.units:
        yield _roll(
            [
                (words.piece(unit.id, unit.type), unit.cell, unit.hp, words.condition(view, unit))
                for unit in view.units.values()
            ]
        )


def enemies(view: View) -> Iterator[Block]:
    def row(contact: Contact) -> tuple[str, Cell, int | None, list[str]]:
        return words.contact_name(view, contact), contact.cell, contact.hp, words.contact_condition(view, contact)

    order = list(view.sides)
    if contacts := sorted(
        view.contacts.values(), key=lambda each: (order.index(each.side), len(each.label), each.label)
    ):
        yield _roll([row(contact) for contact in contacts])
    if lost := remembered(view):
        seen = all_of(
            _(
                "{unit} at {cell} in round {round}",
                unit=words.contact_name(view, each),
                cell=each.cell,
                round=each.lost_in,
            )
            for each in lost
        )
        yield Paragraph(_("Last seen: {units}.", units=seen), "quiet")


def _roll(units: Sequence[tuple[str, Cell, int | None, list[str]]]) -> Grid:
    """A column with nothing in it is left out."""
    rows = [(name, cell, "" if hp is None else hp, ", ".join(notes)) for name, cell, hp, notes in units]
    kept = [column for column in range(4) if any(row[column] for row in rows)]
    headings = _("Unit"), _("Cell"), _("HP"), _("Notes")
    return Grid(
        tuple(headings[column] for column in kept), tuple(tuple(row[column] for column in kept) for row in rows)
    )


def free_factories(view: View) -> list[Cell]:
    if view.rules.mode != "conquest":
        return []
    taken = words.occupied(view)
    own = (cell for cell, building in view.buildings.items() if building.owner == view.viewer)
    return sorted((cell for cell in own if view.ground[cell].builds and cell not in taken), key=reading_order)


def market(view: View) -> Iterator[Block]:
    factories = free_factories(view)
    for domain in dict.fromkeys(view.ground[cell].builds for cell in factories):
        cells = [cell for cell in factories if view.ground[cell].builds == domain]
        kinds = words.for_sale(view, domain)
        yield Paragraph(_("At {cells} ({factory}):", cells=one_of(cells), factory=words.terrain_name(view, cells[0])))
        if affordable := [kind for kind in kinds if kind.cost <= view.funds]:
            yield price_list(affordable)
        if dear := [f"{UNIT_NAMES[kind.name]()} {kind.cost}" for kind in kinds if kind.cost > view.funds]:
            yield Paragraph(_("Beyond your funds: {units}.", units=", ".join(dear)), "quiet")


def price_list(kinds: Sequence[UnitType]) -> Grid:
    rows = tuple((str(UNIT_WORDS[kind.name]), kind.cost, kind.move, words.USES[kind.name]()) for kind in kinds)
    return Grid((_("Type"), _("Price"), _("Move"), _("Good for")), rows)
