"""Each force takes one step of its route."""

from collections.abc import Generator, Iterator

from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.empires.diplomacy.breach import break_alliance, break_peace
from rules.empires.events.armies import ForceMoved, RouteSet
from rules.empires.events.base import about
from rules.empires.month.hindrances import CONTACT, Blocked, keep_out_of_the_mire, set_out
from rules.empires.month.orders import ROUTES, Marching, Month
from rules.empires.month.scouting import has_mutinied
from rules.empires.orders import verdict
from rules.empires.passes import look_for_a_way, needs_test, perilous_route
from rules.empires.pieces import Force, Route
from rules.empires.policies import agrees
from rules.empires.sea.sailing import sail
from rules.empires.state import State
from rules.empires.tables import DIFFICULT_TERRAIN, PERILOUS_ROUTE
from rules.empires.war.parties import has_levy, is_foe, outside
from rules.empires.war.prisoners import conquer
from rules.empires.war.sieges import review_all
from rules.kernel.dice import Dice
from rules.kernel.events import Event, Outcome
from rules.kernel.seats import SeatId

CONDITIONS = "empires.move.conditions"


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
        yield from review_all(month.state)


def _march(
    month: Month, march: Marching, route: Route
) -> Generator[Event, None, tuple[Outcome, str, str, dict[str, str | int]]]:
    state, force = month.state, march.force
    if not state.stands(force):
        return "skipped", "gone", ROUTES, {}
    if not march.ahead:
        yield RouteSet(**about(force))
        return "skipped", "not-adjacent", ROUTES, {"hex": route.hexes[0], "start": force.hex}
    start = force.hex
    try:
        set_out(state, march)
        hex = _destination(month, march, route)
        victims = _pacts_in_the_way(state, force, hex, route)
        enemies = state.enemies_at(hex, force.realm)
        foes = [other for other in outside(state, hex) if other.realm in victims or other in enemies]
        meets_levy = (
            has_levy(state, hex) and hex not in state.sieges and (route.breaks or is_foe(state, force.realm, hex))
        )
        attacks = bool(foes) or meets_levy
        if attacks:
            _dare(state, march, route, hex)
        elif needs_test(state, hex, force):
            yield from _find_a_way(state, force, hex, march.dice)
    except Blocked as block:
        return "waiting", block.reason, block.rule, block.facts
    if not state.stands(force) or force.hex != start:
        return "failed", "lost-on-the-way", PERILOUS_ROUTE.rule, {"hex": hex}

    for victim in victims:
        yield from break_peace(state, force.realm, victim, "march", hex)
    if route.breaks and state.lands[hex].ally == force.realm:
        yield from break_alliance(state, force.realm, hex)
    onward = route.hexes[1:] if hex == route.hexes[0] else ()
    is_contested = attacks or hex in state.sieges
    left = replace(route, hexes=onward, otherwise=None) if onward and not march.going_home else None
    cause = "attack" if attacks else "home" if march.going_home else "march"
    yield ForceMoved(**about(force), to=hex, cause=cause, route=left)
    for foe in foes:
        month.march(foe).is_pinned = True
    if not is_contested and is_foe(state, force.realm, hex):
        yield from conquer(state, hex, force.realm, month.dice)

    if is_contested:
        return "done", "attacked" if attacks else "joined-siege", CONTACT, {"hex": hex}
    if hex != route.hexes[0]:
        return "done", "turned-aside", CONDITIONS, {"hex": hex, "instead": route.hexes[0]}
    if onward:
        return "done", "on-the-way", ROUTES, {"hex": hex, "goal": onward[-1]}
    return "done", "arrived", ROUTES, {"hex": hex}


def _destination(month: Month, march: Marching, route: Route) -> Hex:
    """The next hex if the scouts have cleared it, else the ELSE hex if they have reached that."""
    hex, scouted = route.hexes[0], month.scouted[march.force.realm]
    found = scouted.get(hex)
    if not (found and (route.under is None or (found.defenders is not None and found.defenders < route.under))):
        if route.otherwise and scouted.get(route.otherwise):
            hex = route.otherwise
        elif not found and has_mutinied(month.state, march.force):
            raise Blocked("mutinous", "empires.scouting.mutiny")
        elif not found:
            raise Blocked("not-scouted", "empires.scouting.orders", hex=hex)
        elif found.defenders is None:
            raise Blocked("strength-unknown", CONDITIONS, hex=hex)
        else:
            raise Blocked("too-strong", CONDITIONS, hex=hex, points=found.defenders)
    keep_out_of_the_mire(month.state, hex)
    return hex


def _pacts_in_the_way(state: State, force: Force, hex: Hex, route: Route) -> list[SeatId]:
    """The realms whose pact this step breaks. Where a pact lets the force in, only BREAK makes the step hostile."""
    owner = state.lands[hex].owner
    if owner == force.realm:
        return []
    there = dict.fromkeys([owner, *(other.realm for other in state.forces_at(hex))])
    stances = {
        realm: state.treaties.stance(force.realm, realm)
        for realm in there
        if realm in state.realms and realm != force.realm
    }
    closed = [realm for realm, stance in stances.items() if stance == "peace"]
    if closed and not route.breaks:
        pact = state.treaties.label(force.realm, closed[0])
        raise Blocked("needs-break", "empires.pact.breach", realm=closed[0], pact=pact)
    has_common_foe = "war" in stances.values() or has_levy(state, hex)
    return (
        [realm for realm, stance in stances.items() if stance != "war"]
        if route.breaks and not has_common_foe
        else closed
    )


def _dare(state: State, march: Marching, route: Route, hex: Hex) -> None:
    """Only a fresh order, or one with UNDER, starts a fight. Any force will go to the help of its own."""
    joins = any(other.realm == march.force.realm for other in outside(state, hex))
    if march.going_home or (route.turn < state.now.turn and route.under is None and not joins):
        raise Blocked("will-not-attack", ROUTES, hex=hex)


def _find_a_way(state: State, force: Force, hex: Hex, dice: Dice) -> Iterator[Event]:
    way = look_for_a_way(state, force, dice)
    if way == "no route":
        raise Blocked("no-route", DIFFICULT_TERRAIN.rule, hex=hex)
    if way == "perilous":
        if not agrees(state.realms[force.realm], force, "PERIL"):
            raise Blocked("peril-refused", PERILOUS_ROUTE.rule, hex=hex)
        yield from perilous_route(state, force, dice)
