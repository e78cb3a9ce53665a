"""What a player is told once: how the game is won, and how to fill in the set-up sheet."""

from collections.abc import Iterator

from rules.boards.table import CM, Point, region, written
from rules.kernel.report import Block, Grid, Item, Items, Lines, Paragraph
from rules.kernel.sheets import cancel_verb
from rules.skirmish import words
from rules.skirmish.forces import spread
from rules.skirmish.formation import routes_for
from rules.skirmish.report.holdings import counted, spans
from rules.skirmish.scene.table import effects, name_of
from rules.skirmish.tables import ARMED_POINTS, LEADER_SCORE, OBJECTIVE_REACH, OBJECTIVE_SCORE, ROUT, SKIS_POINTS, UNITS
from rules.skirmish.texts import _
from rules.skirmish.troops import Troop, Unit
from rules.skirmish.verbs import TYPE_WORDS, VERBS
from rules.skirmish.view import View

# A force that can do a little of everything: each is taken if it can be paid for.
_SAMPLE = ("RIFLES", "RIFLES", "HMG", "BAZOOKAS", "TANK", "SMG", "MG", "MORTAR", "SNIPER", "ATLIGHT", "GRENADIERS")


def mission(view: View) -> Iterator[Block]:
    aim = _(
        "You face {enemy} for {rounds} rounds. You score the price of what you kill, {leader} for the enemy's leader, "
        "and {objective} for each flag that ends with only your infantry within {reach} cm. "
        "A side that falls below {rout}% of its points is routed.",
        enemy=view.sides[view.enemy].name,
        rounds=view.rules.rounds,
        leader=LEADER_SCORE,
        objective=OBJECTIVE_SCORE,
        reach=OBJECTIVE_REACH // CM,
        rout=ROUT,
    )
    yield Paragraph(aim)
    if view.rules.mode == "campaign":
        yield Paragraph(_("This war has {n} battles, and your survivors go on to the next.", n=view.rules.battles))
    yield Paragraph(
        _(
            "A point is read off the map's rulers, across and then up: 40,25. Each action point (AP) buys a unit one "
            "move or one attack. Nobody fires during the other side's turn, so shoot first and end in cover."
        )
    )


def ground(view: View) -> Iterator[Block]:
    """What each terrain on the map does, for a reader who cannot tap it."""
    alike: dict[str, set[str]] = {}
    for area in view.table.areas:
        if effect := ", ".join(effects(area)):
            alike.setdefault(effect, set()).add(name_of(area))
    if rows := sorted((", ".join(sorted(names)), effect) for effect, names in alike.items()):
        yield Grid((_("Terrain"), _("Effect")), tuple(rows))


def set_up(view: View) -> Iterator[Block]:
    west, south, east, north = map(round, region(view.zone(view.viewer)).shape.bounds)
    text = _(
        "You have {funds} points to spend, in secret. Place each unit in your zone: the tinted ground between "
        "{first} and {last}. Your leader is free.",
        funds=view.funds,
        first=written((west, south)),
        last=written((east, north)),
    )
    yield Items((Item(text, rule="skirmish.campaign.reinforce" if view.reserve else "skirmish.setup.forces"),))
    if view.reserve:
        yield from _survivors(view)
    else:
        yield Paragraph(_("Here is a force to copy, or to change:"))
        yield Lines(tuple(map(words.spelt, sample_force(view))))
    how = _(
        "Give each unit a point of its own: a later purchase at the same point takes its place. "
        "To drop one, send {order}.",
        order=f"{cancel_verb(VERBS).word} {words.spelt('BUY RIFLES 40,15')}",
    )
    yield Paragraph(how, "quiet")
    rows = (
        (
            str(TYPE_WORDS[name]) + (f" ×{kind.figures}" if kind.figures > 1 else ""),
            kind.points * kind.figures,
            f"{kind.ap}×{words.cm(view.sky.move(kind))}",
            spans(view.sky, kind, kind.weapons[:1]),
        )
        for name, kind in UNITS.items()
    )
    yield Grid((_("Type"), _("Price"), _("AP×move"), _("Range")), tuple(rows))
    options = _(
        "After the point, you may add PISTOL or THROWING for infantry other than rifles, SKIS ({skis} a figure), "
        "ARMED for a transport ({armed}; it cannot fire otherwise), or PEDAL for bicycles.",
        skis=SKIS_POINTS,
        armed=ARMED_POINTS,
    )
    yield Paragraph(options, "quiet")


def sample_force(view: View) -> list[str]:
    """Canonical lines."""
    funds, types = view.funds, ["LEADER"]
    for type in _SAMPLE * 4:
        if (cost := UNITS[type].points * UNITS[type].figures) <= funds:
            funds -= cost
            types.append(type)
    troops = [Troop(id=f"U{n}", type=type, strength=UNITS[type].figures) for n, type in enumerate(types, 1)]
    units = spread(view.table, view.zone(view.viewer), (), troops)
    return [f"BUY {unit.type} {written(point)}" for unit in units if (point := _whole_point(view, unit))]


def _whole_point(view: View, unit: Unit) -> Point | None:
    """An order cannot name millimetres, and the nearest centimetre may be in a river."""
    west, south = (length // CM * CM for length in unit.at)
    corners = ((x, y) for x in (west, west + CM) for y in (south, south + CM))
    zone, routes = region(view.zone(view.viewer)), routes_for(view.table, unit.kind)
    return next((point for point in corners if point in zone and routes.allows(point)), None)


def _survivors(view: View) -> Iterator[Block]:
    yield Paragraph(
        _(
            "PLACE your survivors, or they will be spread along your zone, as on the map. "
            "REFILL makes up a company's losses."
        )
    )
    rows = (
        (
            counted(troop.id, troop.type, troop.kind, troop.strength),
            (troop.kind.figures - troop.strength) * troop.price or "-",
        )
        for troop in view.reserve.values()
    )
    yield Grid((_("Survivors"), _("Cost to refill")), tuple(rows))
