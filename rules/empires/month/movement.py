"""Each force takes one step of its route."""

from collections.abc import Generator, Iterator

from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.empires.armies import lose
from rules.empires.events.armies import ForceMoved, ProvisionsChanged, RouteSet
from rules.empires.events.base import about
from rules.empires.lands import INDEPENDENT
from rules.empires.month.orders import ROUTES, Marching, Month
from rules.empires.month.scouting import has_mutinied
from rules.empires.orders import Outcome, verdict
from rules.empires.pieces import Force, Route
from rules.empires.policies import agrees
from rules.empires.sea.sailing import sail
from rules.empires.sight import glimpse
from rules.empires.state import State
from rules.empires.tables import DIFFICULT_TERRAIN, PERILOUS_ROUTE
from rules.empires.territory import annex
from rules.kernel.dice import D6, Dice
from rules.kernel.events import Event

CONDITIONS = "empires.move.conditions"


class Blocked(Exception):
    """No step this month. The route stands, and is tried again."""

    def __init__(self, reason: str, rule: str, **facts: str | int) -> None:
        self.reason, self.rule, self.facts = reason, rule, facts


def movement(month: Month) -> Iterator[Event]:
    by_realm: dict[str, list[Marching]] = {realm.id: [] for realm in month.state.realms_in_order()}
    for march in month.marches.values():
        by_realm[march.force.realm].append(march)
    for realm, marches in by_realm.items():
        yield from sail(month, month.state.realms[realm])
        for march in marches:
            if route := march.route:
                outcome, reason, rule, facts = yield from _march(month, march, route)
                facts["piece"] = march.force.id
                if march.going_home:
                    facts["why"] = "home"
                elif route.turn < month.state.now.turn:
                    facts["why"] = "standing"
                yield verdict(realm, route.order, outcome, reason, rule, march.dice.shown(), **facts)


def _march(
    month: Month, march: Marching, route: Route
) -> Generator[Event, None, tuple[Outcome, str, str, dict[str, str | int]]]:
    state, force = month.state, march.force
    if not state.stands(force):
        return "skipped", "gone", ROUTES, {}
    if not march.ahead:
        yield RouteSet(**about(force))
        return "skipped", "not-adjacent", ROUTES, {"hex": route.hexes[0], "start": force.hex}
    try:
        hex = _destination(month, march, route)
        if is_defended(state, hex, force):
            yield glimpse(state, force.realm, [hex])
            raise Blocked("defended", ROUTES, hex=hex)
        if needs_test(state, hex, force):
            yield from _find_a_way(state, force, hex, march.dice)
    except Blocked as block:
        return "waiting", block.reason, block.rule, block.facts
    if not state.stands(force) or not force.troops:
        return "failed", "lost-on-the-way", PERILOUS_ROUTE.rule, {"hex": hex}

    onward = route.hexes[1:] if hex == route.hexes[0] else ()
    left = replace(route, hexes=onward, otherwise=None) if onward and not march.going_home else None
    march.moved = True
    yield ForceMoved(**about(force), to=hex, cause="home" if march.going_home else "march", route=left)
    if state.lands[hex].owner not in (force.realm, ""):
        yield from annex(state, hex, force.realm, month.dice)
    if hex != route.hexes[0]:
        return "done", "turned-aside", CONDITIONS, {"hex": hex, "instead": route.hexes[0]}
    if onward:
        return "done", "on-the-way", ROUTES, {"hex": hex, "goal": onward[-1]}
    return "done", "arrived", ROUTES, {"hex": hex}


def _destination(month: Month, march: Marching, route: Route) -> Hex:
    """The next hex if the scouts have cleared it, else the ELSE hex if they have reached that."""
    hex, scouted = route.hexes[0], month.scouted[march.force.realm]
    if march.stopped_by:
        raise Blocked(march.stopped_by, f"empires.scouting.{march.stopped_by}")
    found = scouted.get(hex)
    if found and route.under is None and route.otherwise and is_defended(month.state, hex, march.force):
        return route.otherwise if scouted.get(route.otherwise) else hex
    if found and (route.under is None or (found.defenders is not None and found.defenders < route.under)):
        return hex
    if route.otherwise and scouted.get(route.otherwise):
        return route.otherwise
    if not found:
        if has_mutinied(month.state, march.force):
            raise Blocked("mutinous", "empires.scouting.mutiny")
        raise Blocked("not-scouted", "empires.scouting.orders", hex=hex)
    if found.defenders is None:
        raise Blocked("strength-unknown", CONDITIONS, hex=hex)
    raise Blocked("too-strong", CONDITIONS, hex=hex, points=found.defenders)


def is_defended(state: State, hex: Hex, force: Force) -> bool:
    land = state.lands[hex]
    return bool(state.enemies_at(hex, force.realm) or (land.owner == INDEPENDENT and land.feeds))


def needs_test(state: State, hex: Hex, force: Force) -> bool:
    """A friendly settlement has its bridge or pass."""
    land = state.lands[hex]
    return state.world.tiles[hex].is_difficult and not (land.owner == force.realm and land.feeds)


def _find_a_way(state: State, force: Force, hex: Hex, dice: Dice) -> Iterator[Event]:
    way = dice.consult(DIFFICULT_TERRAIN)
    if way == "no route":
        raise Blocked("no-route", DIFFICULT_TERRAIN.rule, hex=hex)
    if way == "perilous":
        if not agrees(state.realms[force.realm], force, "PERIL"):
            raise Blocked("peril-refused", PERILOUS_ROUTE.rule, hex=hex)
        yield from perilous_route(state, force, dice)


def perilous_route(state: State, force: Force, dice: Dice) -> Iterator[Event]:
    toll = dice.consult(PERILOUS_ROUTE)
    if toll in ("provision", "provision or losses") and force.provisions:
        yield ProvisionsChanged(**about(force), change=-1, cause="peril")
    elif per_pip := {"heavy losses": 50, "light losses": 20, "provision or losses": 50}.get(toll):
        yield from lose(state, force, per_pip * dice.roll(D6, PERILOUS_ROUTE.rule), dice, "peril")
