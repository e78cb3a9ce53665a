"""What the seat should look at before the deadline, the most pressing first."""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from rules.boards.hexes import Hex
from rules.empires.food import meals, outlook, way_home
from rules.empires.pieces import Force
from rules.empires.plans import plans
from rules.empires.policies import agrees
from rules.empires.report.names import direction, piece, place, side, written
from rules.empires.texts import _
from rules.empires.view import View
from rules.empires.war.odds import caution, defence
from rules.kernel.events import Event, Verdict
from rules.kernel.languages import all_of, one_of
from rules.kernel.report import Item

FARTHEST = 6  # hexes, for a suggested march


def decisions(view: View, events: Sequence[Event], advised: Container[str]) -> list[Item]:
    """A force in `advised` already has a line suggested for it, and gets no second."""
    if view.now.stage != "month":
        return []
    planned = plans(view, [])
    now, then = meals(view), outlook(view, planned)
    # The sea and sieges have their own counsel.
    free = [force for force in view.realm.forces.values() if not force.aboard and not force.inside]
    hungry = [force for force in free if not (now[force.id] and then[force.id])]
    idle = [force for force in free if not force.route and force.hex not in view.sieges and force not in hungry]
    idle = [force for force in idle if force.id not in advised]
    claimed = {plan.route[0] for plan in planned.values() if plan.route}
    # Those on the frontier choose first.
    inland = {force.id: not any(_is_new(view, hex) for hex in view.world.board.neighbours(force.hex)) for force in idle}
    ground = cache(partial(_ground, view))  # their searches cover the same hexes
    idle_first = sorted(idle, key=lambda force: inland[force.id])
    advice = {force.id: _idle(view, force, claimed, ground) for force in idle_first}
    return [
        *_threats(view),
        *(_hunger(view, force, starving=not now[force.id]) for force in hungry),
        *_held_up(view, events),
        *(advice[force.id] for force in idle),
    ]


def _held_up(view: View, events: Sequence[Event]) -> Iterator[Item]:
    for event in events:
        if not (isinstance(event, Verdict) and event.outcome == "waiting"):
            continue
        force = view.realm.forces.get(str(event.facts.get("piece")))
        if not (force and force.route):
            continue
        where = place(view, force.route.hexes[0])
        if event.reason == "peril-refused":
            text = _("It will look for a safe way into {place} again. You may let it take a perilous one.", place=where)
            yield Item(text, title=piece(force), suggestion=written(f"POLICY {force.id} PERIL YES"))
        elif event.reason in ("will-not-attack", "needs-break", "too-strong", "strength-unknown"):
            text = _("It will go on waiting before {place} unless you give it another route, or halt it.", place=where)
            yield Item(text, title=piece(force), suggestion=written(f"HALT {force.id}"))


def _threats(view: View) -> Iterator[Item]:
    guarded = {force.hex for force in view.realm.forces.values()}
    posts: dict[str, list[Hex]] = {}
    for hex in view.knowledge.in_sight:
        for realm in view.at(hex).banners:
            is_shut_in = view.at(hex).besieger and view.at(hex).owner == realm
            if view.stance(realm) == "war" and not is_shut_in:
                posts.setdefault(realm, []).append(hex)
    for realm, hexes in posts.items():
        beside = dict.fromkeys(near for hex in hexes for near in view.world.board.neighbours(hex))
        if exposed := [hex for hex in beside if view.holds(hex) and view.at(hex).feeds and hex not in guarded]:
            text = _(
                "{realm} stands at {posts}, and could walk into {exposed}, where you have no force.",
                realm=side(view, realm),
                posts=all_of(place(view, hex) for hex in hexes if set(exposed) & set(view.world.board.neighbours(hex))),
                exposed=one_of(place(view, hex) for hex in exposed),
            )
            yield Item(text, title=_("At your border"), tone="warning")


def _hunger(view: View, force: Force, starving: bool) -> Item:
    text = _("It has no food and will go short this month.") if starving else _("It will have no food next month.")
    way = way_home(view, force, (other.hex for other in view.realm.forces.values() if other is not force))
    if not way:
        return Item(text, title=piece(force), tone="warning")
    where = place(view, way[-1])
    if not force.route and not force.halted and force.hex not in view.sieges and agrees(view.realm, force, "HOME"):
        advice = _("Without orders, it will make for {place}, which can feed it.", place=where)
        return Item(f"{text} {advice}", title=piece(force), tone="warning")
    advice = _("{place} can feed it.", place=where)
    return Item(
        f"{text} {advice}", title=piece(force), tone="warning", suggestion=written(f"MOVE {force.id} {way[-1]}")
    )


def _is_new(view: View, hex: Hex) -> bool:
    seen = view.at(hex)
    return not seen.owner and not seen.razed and view.world.is_land(hex)


def _is_prize(view: View, hex: Hex) -> bool:
    """A settlement of an enemy's, with no banner known on it."""
    seen = view.at(hex)
    return seen.feeds > 0 and not seen.banners and not seen.is_allied and view.stance(seen.owner) == "war"


class _Ground(NamedTuple):
    is_free: bool  # to be claimed
    defenders: int | None  # their points as far as is known, if it is a prize
    toll: int | None  # to pass through it; None bars it


def _ground(view: View, hex: Hex) -> _Ground:
    known, is_open = defence(view, hex), hex not in view.sieges
    toll = 8 if view.world.tiles[hex].is_difficult and not view.at(hex).feeds else 2
    return _Ground(
        is_free=is_open and _is_new(view, hex),
        defenders=((known and known.points) or 0) if is_open and _is_prize(view, hex) else None,
        toll=toll if view.holds(hex) and not known else None,
    )


def _idle(view: View, force: Force, claimed: set[Hex], ground: Callable[[Hex], _Ground]) -> Item:
    """`claimed` keeps two forces from being pointed at the same hex."""
    board, tiles, limit = view.world.board, view.world.tiles, caution(force)

    def is_goal(hex: Hex) -> bool:
        is_free, defenders, _toll = ground(hex)
        return hex not in claimed and (is_free or (defenders is not None and defenders < limit))

    def cost(hex: Hex) -> int | None:
        if is_goal(hex):
            return 3 if tiles[hex].is_difficult or view.at(hex).owner else 2
        return ground(hex).toll

    text = _("It waits for orders at {place}.", place=place(view, force.hex))
    if fresh := [direction(view, force.hex, hex) for hex in board.neighbours(force.hex) if _is_new(view, hex)]:
        text += " " + _("Unclaimed land lies {ways}.", ways=all_of(fresh))
    way = board.path(force.hex, is_goal, cost)
    if not way or len(way) > FARTHEST or force.mutinied_on == view.now.turn - 1:
        return Item(text, title=piece(force))
    claimed.add(goal := way[-1])
    if owner := view.at(goal).owner:
        text += " " + _("It could try for {place}, held by {realm}.", place=place(view, goal), realm=side(view, owner))
    elif len(way) > 1:
        text += " " + _("It could reach unclaimed land at {hex} in {n} months.", hex=goal, n=len(way))
    target = board.direction(force.hex, goal) if len(way) == 1 else " ".join(way)
    # Scouts need neither food nor a way through.
    if len(way) == 1 and not owner and (tiles[goal].is_difficult or not force.provisions):
        return Item(text, title=piece(force), suggestion=written(f"SCOUT {force.id} {target}"))
    return Item(text, title=piece(force), suggestion=written(f"MOVE {force.id} {target} UNDER {limit}"))
