"""Marks on the rim of a hex: the fighting there, and the orders aimed at it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle

from rules.boards.hexes import Hex, centre
from rules.empires import symbols
from rules.empires.plans import Plan
from rules.empires.report.names import side, written
from rules.empires.texts import _, lazy
from rules.empires.view import View
from rules.kernel.scene import Arrow, Point, Symbol, Token
from rules.kernel.verbs import Order

SEALS = {
    "ASSAULT": (symbols.ASSAULT, lazy("Assault")),
    "BUILD": (symbols.BUILD, lazy("Building")),
    "PLOT": (symbols.PLOT, lazy("Plot")),
    "CAST": (symbols.CAST, lazy("Spell")),
    "EMBASSY": (symbols.EMBASSY, lazy("Embassy")),
}
# Either side of the hex's number, then round its rim: the middle is for what stands there.
_SPOTS = ((-0.57, -0.42), (0.57, -0.42), (-0.82, -0.02), (0.82, -0.02), (-0.66, 0.38), (0.66, 0.38))


@dataclass(frozen=True)
class Mark:
    hex: Hex
    symbol: Symbol
    title: str


def strife(view: View) -> Iterator[Mark]:
    for hex, seen in view.knowledge.sightings.items():
        if seen.besieger:
            yield Mark(hex, symbols.SIEGE, _("Besieged by {realm}", realm=side(view, seen.besieger)))
    for battle in view.war.battles:
        yield Mark(battle.hex, symbols.BATTLE_DUE, _("Battle to be fought"))
    for hex in view.war.fought:
        yield Mark(hex, symbols.BATTLE, _("Battle last turn"))


def sealed(view: View, sheet: Sequence[Order], plans: Iterable[Plan]) -> Iterator[Mark]:
    ends_at = {plan.force.id: plan.ends_at for plan in plans}
    for order in sheet:
        hex = ends_at.get(order["force"], "") if order.verb == "ASSAULT" else order["hex"]
        if order.verb in SEALS and hex in view.world.tiles:
            yield Mark(hex, SEALS[order.verb][0], written(order.line))


def pinned(marks: Iterable[Mark], arrows: Iterable[Arrow]) -> Iterator[Token]:
    """One of each kind to a hex, with the titles of them all. They keep clear of arrows, which they would hide."""
    titles: dict[tuple[Hex, Symbol], dict[str, None]] = {}
    for mark in marks:
        titles.setdefault((mark.hex, mark.symbol), {})[mark.title] = None
    crossed = [point for arrow in arrows for point in arrow.points]
    spots: dict[Hex, Iterator[Point]] = {}
    for (hex, symbol), lines in titles.items():
        at = next(spots.setdefault(hex, _spots(hex, crossed)))
        yield Token("", symbol, at, hex, title=" · ".join(lines), size=0.75)


def _spots(hex: Hex, crossed: Sequence[Point]) -> Iterator[Point]:
    x, y = centre(hex)
    spots = [(x + right, y + down) for right, down in _SPOTS]
    yield from cycle(sorted(spots, key=lambda spot: any(math.dist(spot, point) < 0.35 for point in crossed)))
