"""Scouts explore a hex, claim it if it is free, and count its defenders."""

from collections.abc import Iterator

from rules.boards.hexes import Hex
from rules.empires.events.base import about
from rules.empires.events.knowledge import ScoutsMet, StrengthLearnt
from rules.empires.events.lands import HexExplored
from rules.empires.lands import INDEPENDENT, Intel, Settlement
from rules.empires.month.mishaps import mishap
from rules.empires.month.orders import Marching, Month, Scouted
from rules.empires.orders import skipped, verdict
from rules.empires.pieces import Force
from rules.empires.plans import next_door, own_force
from rules.empires.sight import as_seen, glimpse
from rules.empires.state import State
from rules.empires.tables import SCOUTING, SKIRMISH
from rules.empires.territory import annex, count_ships
from rules.empires.view import view
from rules.empires.war.parties import has_levy, muster_levy
from rules.kernel.dice import TWO_D6
from rules.kernel.events import Event
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible

ORDERS = "empires.scouting.orders"


def scouting(month: Month) -> Iterator[Event]:
    state = month.state
    for realm in state.realms_in_order():
        known = view(state, realm.id)
        orders = {order["force"]: order for order in month.orders(realm.id, "SCOUT")}
        for id in sorted({*realm.forces, *orders}, key=lambda id: int(id[1:])):
            order, force = orders.get(id), realm.forces.get(id)
            if order:
                try:
                    force = own_force(known, id)
                    yield from _as_ordered(month, month.march(force), next_door(known, force.hex, order["hex"]), order)
                except Impossible as why:
                    yield skipped(realm.id, order, why, ORDERS)
            elif (
                force
                and not has_mutinied(state, force)
                and not force.inside
                and not force.aboard
                and (ahead := month.march(force).ahead)
            ):
                yield from send_scouts(month, month.march(force), ahead)


def has_mutinied(state: State, force: Force) -> bool:
    return force.mutinied_on == state.now.turn - 1


def _as_ordered(month: Month, march: Marching, hex: Hex, order: Order) -> Iterator[Event]:
    realm = march.force.realm
    if has_mutinied(month.state, march.force):
        raise Impossible("mutinous")
    if march.force.inside:
        raise Impossible("besieged")
    if hex in month.scouted[realm]:
        raise Impossible("scouted-already", hex=hex)
    yield from send_scouts(month, march, hex)
    if month.scouted[realm][hex]:
        yield verdict(realm, order.line, "done", "scouted", ORDERS, march.dice.shown(), hex=hex)
    else:
        yield verdict(realm, order.line, "failed", "not-reached", ORDERS, march.dice.shown(), hex=hex)


def send_scouts(month: Month, march: Marching, hex: Hex) -> Iterator[Event]:
    """A realm scouts a hex once a month, and all its forces share the result."""
    scouted = month.scouted[march.force.realm]
    if hex in scouted:
        return
    scouted[hex] = None
    table = SCOUTING[month.state.world.tiles[hex].terrain]
    faces = march.dice.throw(TWO_D6, table.rule)
    if table[sum(faces)] != "event":
        yield from _reach(month, march, hex, faces)
    elif (
        (reached := (yield from mishap(month, march, hex)))
        and not scouted.get(reached)
        and month.state.stands(march.force)
    ):
        yield from _reach(month, march, reached, None)


def _reach(month: Month, march: Marching, hex: Hex, faces: tuple[int, ...] | None) -> Iterator[Event]:
    state, force, land = month.state, march.force, month.state.lands[hex]
    if land.settlement is None and not land.razed:
        settlement, resists = _finding(state, march, hex, faces)
        yield HexExplored(**about(force), hex=hex, settlement=settlement, owner=INDEPENDENT if resists else force.realm)
        yield from count_ships(state, hex, month.dice)
    elif not land.owner and not land.razed and not state.enemies_at(hex, force.realm):
        yield from annex(state, hex, force.realm, month.dice)
    yield glimpse(state, force.realm, [hex])

    result = month.scouted[force.realm][hex] = Scouted(defenders=0)
    if enemies := state.enemies_at(hex, force.realm):
        yield from _skirmish(state, march, enemies, result)
    elif has_levy(state, hex) and land.ally != force.realm:
        yield from muster_levy(state, hex, month.dice)
        result.defenders = land.garrison or 0
        intel = Intel(turn=state.now.turn, owner=INDEPENDENT, hex=hex, points=(result.defenders,))
        yield StrengthLearnt(audience=(force.realm,), realm=force.realm, intel=intel, source=force.id)


def _finding(state: State, march: Marching, hex: Hex, faces: tuple[int, ...] | None) -> tuple[Settlement, bool]:
    """What is there, and whether it resists. There is one event a month at most, so others are rolled again."""
    table = SCOUTING[state.world.tiles[hex].terrain]
    while True:
        if faces and (found := table[sum(faces)]) != "event":
            return found, found != "barren" and faces[0] == faces[1]
        faces = march.dice.throw(TWO_D6, table.rule)


def _skirmish(state: State, march: Marching, enemies: list[Force], result: Scouted) -> Iterator[Event]:
    force, hex, turn = march.force, enemies[0].hex, state.now.turn
    outcome = march.dice.consult(SKIRMISH)
    rivals = list(dict.fromkeys(enemy.realm for enemy in enemies))
    if outcome in ("captured", "chased"):
        result.defenders = None
        yield ScoutsMet(**about(force), hex=hex, what=outcome)
        if outcome == "captured":
            points = sorted((own.points for own in state.realms[force.realm].forces.values()), reverse=True)
            intel = Intel(turn=turn, owner=force.realm, hex="", points=tuple(points))
            yield StrengthLearnt(audience=(rivals[0],), realm=rivals[0], intel=intel, source="captured scout")
        return
    result.defenders, result.edge = sum(enemy.points for enemy in enemies), 20 if outcome == "roster" else 10
    for rival in rivals:
        theirs = [enemy for enemy in enemies if enemy.realm == rival]
        units = sorted((unit for enemy in theirs for unit in enemy.units.values()), key=lambda unit: -unit.points)
        named = {"total": [], "one unit": units[:1], "roster": units}[outcome]
        total = sum(enemy.points for enemy in theirs)
        intel = Intel(turn=turn, owner=rival, hex=hex, points=(total,), units=tuple(map(as_seen, named)))
        yield StrengthLearnt(audience=(force.realm,), realm=force.realm, intel=intel, source=force.id)
