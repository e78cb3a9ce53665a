"""A counter for each stack."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.kernel.scene import Symbol, Token
from rules.operations import words
from rules.operations.scene import counters
from rules.operations.scene.board import BADGE_PITCH, BADGES, COUNTERS, spot, spread
from rules.operations.scene.contours import Contours
from rules.operations.stacks import Stack, condition, counted, described
from rules.operations.state import Unit
from rules.operations.texts import _
from rules.operations.view import View
from rules.operations.world import RegionId

SIZES = 1.42, 1.2, 0.92, 0.72  # of a counter, by how many share the region
LAYERS = 2  # that show beneath the top of a stack


def pieces(view: View, land: Contours, stacks: Sequence[Stack]) -> Iterator[Token]:
    rows: dict[RegionId, list[Stack]] = {}
    for stack in stacks:
        rows.setdefault(stack.region, []).append(stack)
    for region, row in rows.items():
        size = min(SIZES[min(len(row), len(SIZES)) - 1], _headroom(land, region))
        for stack, right in zip(row, spread(land, region, len(row), size * 1.17), strict=True):
            yield from _stack(view, stack, *spot(land, region, right, COUNTERS), size, is_first=stack is row[0])


def _headroom(land: Contours, region: RegionId) -> float:
    """The largest counter that leaves the badges of the region below in sight."""
    x, y = land.centres[region]
    drops = (other_y - y for other_x, other_y in land.centres.values() if other_y > y and abs(other_x - x) < 1.2)
    return max(SIZES[2], 2 * (min(drops, default=math.inf) + BADGES - BADGE_PITCH / 2 - COUNTERS))


def _stack(view: View, stack: Stack, x: float, y: float, size: float, *, is_first: bool) -> Iterator[Token]:
    """The viewer's first stack in a region bears the region's id, which stands for it in orders."""
    is_own = stack.side == view.viewer
    id = "" if not is_own else stack.region if is_first and stack.count > 1 else stack.units[0].id

    def sign(symbol: Symbol, right: float = 0, down: float = 0, label: str = "") -> Token:
        at = round(x + right * size, 2), round(y + down * size, 2)
        return Token(id, symbol, at, stack.region, stack.side, label, size=round(size / counters.SCALE, 2))

    if stack.last_seen is None:
        for depth in range(min(LAYERS, stack.count - 1), 0, -1):
            yield sign(counters.UNDER, -0.07 * depth, 0.07 * depth)
    # Hidden by the top counter, the units are there to be listed and picked.
    singles = [_unit(view, unit, sign(counters.UNDER), is_own=is_own) for unit in stack.units]
    yield from singles
    if len(singles) != 1:
        face = counters.counter(_sign(view, stack), is_faded=stack.last_seen is not None)
        top = sign(face, label=_figures(view, stack))
        is_listed = not singles or id == stack.region
        yield replace(top, title=_title(view, stack), details=_details(view, stack)) if is_listed else top
    if stack.is_inside:
        yield sign(counters.WALLS)
    elif any(unit.is_entrenched for unit in stack.units):
        yield sign(counters.TRENCH)
    if stack.count > 1 and stack.known:
        yield sign(counters.COUNT, 0.46, -0.44, str(stack.count))
    if any(unit.unsupplied for unit in stack.units):
        yield sign(counters.SHORT, -0.46, -0.42)


def _unit(view: View, unit: Unit, place: Token, *, is_own: bool) -> Token:
    kind = view.world.types[unit.type]
    return replace(
        place,
        id=unit.id if is_own else f"{unit.side}{unit.id}",
        symbol=counters.counter(counters.sign_of(kind)),
        label=f"{kind.attack}-{kind.defence}" if kind.kind == "combat" else "",
        title=words.unit_name(view, unit),
        details=(f"{words.factors(kind)}, {condition(view, unit)}",),
    )


def _sign(view: View, stack: Stack) -> str:
    kinds = [view.world.types[one.type] for one in stack.known]
    strongest = max(kinds, key=lambda kind: (kind.attack + kind.defence, kind.hp), default=None)
    return counters.sign_of(strongest) if strongest else counters.UNKNOWN[stack.domain]


def _figures(view: View, stack: Stack) -> str:
    kinds = [view.world.types[one.type] for one in stack.known]
    if not kinds:
        return f"{stack.count}×?"
    attack, defence = sum(kind.attack for kind in kinds), sum(kind.defence for kind in kinds)
    return f"{attack}-{defence}" if attack or defence else ""


def _title(view: View, stack: Stack) -> str:
    if stack.side == view.viewer:
        return _("{units} in {region}", units=counted(stack), region=words.region_name(view, stack.region))
    return _("{side}: {units}", side=words.side_name(view, stack.side), units=counted(stack))


def _details(view: View, stack: Stack) -> tuple[str, ...]:
    what = f"{described(view, stack)}." if stack.known else _("Their types are not known.")
    return (what,) if stack.last_seen is None else (_("Last seen on game turn {turn}.", turn=stack.last_seen), what)
