"""What receipts and reports say of fleets and of the forces aboard them."""

import random
from collections.abc import Iterator, Sequence

from rules.boards.hexes import Hex, distance
from rules.empires.counsel import Counsel
from rules.empires.food import meals
from rules.empires.pieces import Force
from rules.empires.report.names import heading, piece, place, points, written
from rules.empires.report.reasons import reason
from rules.empires.sea import news  # noqa: F401  (it registers the sea's sentences)
from rules.empires.sea.tables import HEXES_A_MONTH
from rules.empires.sea.transport import berths
from rules.empires.sea.voyages import Voyage, voyages
from rules.empires.sea.waters import hostile_fleets, is_open_sea, is_sea
from rules.empires.state import State
from rules.empires.texts import _, plural
from rules.empires.view import View
from rules.empires.war.odds import chances, defence
from rules.kernel.events import Event
from rules.kernel.languages import one_of
from rules.kernel.report import Item
from rules.kernel.ruleset import Remark
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible


def check(view: View, sheet: Sequence[Order]) -> Iterator[Remark]:
    if view.now.stage != "month":
        return
    planned = voyages(view, sheet)
    for order in sheet:
        force = view.realm.forces.get(order["force"])
        if why := planned.refused.get(order.line):
            yield Remark(order, "error", reason(view, why.reason, why.facts), _fix(view, order, why))
        elif order.verb == "EMBARK" and force:
            yield _rations(view, force, order)
        elif order.verb == "MOVE" and (voyage := planned.by_fleet.get(order["force"])):
            yield from _course(view, voyage, order)
        elif order.verb == "MOVE" and force and force.aboard:
            yield from _landing(view, planned.by_fleet[force.aboard], order)


def _fix(view: View, order: Order, why: Impossible) -> str:
    if why.reason == "no-berths":
        return _("A ship carries 500 points.")
    if why.reason not in ("not-navigable", "port-closed"):
        return ""
    start = view.realm.fleets[order["force"]].hex
    waters = [hex for hex in view.world.board.neighbours(str(why.facts["hex"])) if is_sea(view.world, hex)]
    if not waters or start in waters:
        return ""
    nearest = min(waters, key=lambda hex: distance(start, hex))
    return _("To lie off that shore: {order}", order=written(f"MOVE {order['force']} {nearest}"))


def _rations(view: View, force: Force, order: Order) -> Remark:
    left = force.provisions - (meals(view)[force.id] == "provisions")
    if not left:
        cause = _("It will have no provisions aboard, and will go short next month, before it can land.")
        return Remark(order, "warning", cause)
    cause = plural(
        "It can land from next month, and has food for {n} month aboard.",
        "It can land from next month, and has food for {n} months aboard.",
        left,
    )
    return Remark(order, "note", cause)


def _course(view: View, voyage: Voyage, order: Order) -> Iterator[Remark]:
    if list(voyage.route) != order.all("route") or len(voyage.stops) > 1:
        way = " → ".join([voyage.fleet.hex, *voyage.route])
        yield Remark(order, "note", _("Its course, at {n} hexes a month: {way}.", n=HEXES_A_MONTH, way=way))
    if met := next((hex for hex in voyage.route[:HEXES_A_MONTH] if hostile_fleets(view, hex)), None):
        yield Remark(
            order, "warning", _("If the hostile fleet at {hex} is still there, it will stop and fight.", hex=met)
        )
    exposed = next((hex for hex in voyage.stops if is_open_sea(view.world, hex)), None)
    if exposed and not view.realm.fair_skies:
        cause = _("It will end a month far from land, at {hex}: 1 chance in 6 of losing a ship.", hex=exposed)
        yield Remark(order, "warning", cause)
    sworn = [realm for realm in view.at(voyage.route[-1]).fleets if view.stance(realm) != "war"]
    if sworn and order["break"]:
        pact = view.treaties.label(view.viewer, sworn[0])
        yield Remark(order, "warning", _("Attacking the fleet there breaks your pact {pact}.", pact=pact))


def _landing(view: View, voyage: Voyage, order: Order) -> Iterator[Remark]:
    shore = voyage.landings[order["force"]].hexes[0]
    seen, where, stop = view.at(shore), place(view, shore), voyage.stop_beside(shore) or voyage.stops[-1]
    if view.stance(seen.owner) == "peace" and not order["break"]:
        facts = {"pact": view.treaties.label(view.viewer, seen.owner), "realm": seen.owner}
        yield Remark(order, "error", reason(view, "needs-break", facts))
        return
    months = voyage.stops.index(stop) + 1
    if months == 1:
        yield Remark(order, "note", _("It lands at {place} this month, unless its fleet must fight.", place=where))
    else:
        cause = _("It lands at {place} in {n} months, when its fleet gets there.", place=where, n=months)
        yield Remark(order, "note", cause)
    if known := defence(view, shore):
        yield _opposed(view, voyage, order, known.points, is_later=months > 1)


def _opposed(view: View, voyage: Voyage, order: Order, defenders: int | None, is_later: bool) -> Remark:
    shore = voyage.landings[order["force"]].hexes[0]
    where = place(view, shore)
    if is_later and not order["under"]:
        cause = _("{place} is defended, and an order from an earlier month never attacks.", place=where)
        return Remark(order, "warning", cause, _("Add UNDER with a number of points, or give the order again then."))
    if defenders is None:
        return Remark(order, "warning", _("{place} is defended, and a shore favours its defenders.", place=where))
    party = [view.realm.forces[id] for id, landing in voyage.landings.items() if landing.hexes[0] == shore]
    odds = chances(view, party, shore, defenders)
    cause = _(
        "{place} was last counted at {points} points. From the sea: {win}% to win, {draw}% to draw, {loss}% to lose.",
        place=where,
        points=defenders,
        win=odds.win,
        draw=odds.draw,
        loss=odds.loss,
    )
    return Remark(order, "warning" if odds.win < 50 else "note", cause)


def decisions(view: View, events: Sequence[Event]) -> Iterator[Item]:
    if view.now.stage != "month":
        return
    for voyage in voyages(view, ()).by_fleet.values():
        fleet = voyage.fleet
        passengers = [force for force in view.realm.forces.values() if force.aboard == fleet.id]
        for force in passengers:
            landing = voyage.landings.get(force.id)
            if not landing or not voyage.stop_beside(landing.hexes[0]):
                yield _passenger(view, force, voyage.stops[-1])
        if not fleet.route and is_open_sea(view.world, fleet.hex) and not view.realm.fair_skies:
            yield _adrift(view, voyage)
        elif not fleet.route and not passengers and view.now.month == 1:
            yield _at_anchor(view, voyage)


def _passenger(view: View, force: Force, stop: Hex) -> Item:
    text = _("It waits aboard {fleet}, where it has only its provisions to eat.", fleet=force.aboard)
    shores = [hex for hex in view.world.board.neighbours(stop) if view.world.is_land(hex)]
    if shores:
        ways = one_of([heading(view, stop, hex) for hex in shores])
        text += " " + _("From {hex}, it can land {ways}.", hex=stop, ways=ways)
    easy = [
        hex
        for hex in (stop, *shores)
        if view.world.is_land(hex) and not defence(view, hex) and view.stance(view.at(hex).owner) != "peace"
    ]
    suggestion = written(f"MOVE {force.id} {easy[0]}") if easy else ""
    return Item(text, title=piece(force), tone="plain" if force.provisions else "warning", suggestion=suggestion)


def _adrift(view: View, voyage: Voyage) -> Item:
    fleet, world = voyage.fleet, view.world
    waters = world.board.spread([fleet.hex], lambda hex: is_sea(world, hex) and not hostile_fleets(view, hex))
    line = next((written(f"MOVE {fleet.id} {hex}") for hex, _steps in waters if not is_open_sea(world, hex)), "")
    text = _("It lies far from land, where each month a storm may sink a ship.")
    return Item(text, title=piece(fleet), tone="warning", suggestion=line)


def _at_anchor(view: View, voyage: Voyage) -> Item:
    fleet, room = voyage.fleet, berths(view.realm, voyage.fleet)
    text = _(
        "It lies at {place}. It can sail {n} hexes a month, and carry {points}.",
        place=place(view, fleet.hex),
        n=HEXES_A_MONTH,
        points=points(room),
    )
    return Item(text, title=piece(fleet), tone="quiet")


def disguise(state: State, seat: SeatId, rng: random.Random) -> None:
    for realm in state.realms.values():
        for fleet in realm.fleets.values() if realm.id != seat else ():
            fleet.route = None


COUNSEL = Counsel(check=check, decisions=decisions, disguise=disguise)
