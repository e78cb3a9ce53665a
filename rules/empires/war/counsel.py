"""What receipts and reports say of attacks, sieges and prisoners."""

import random
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.empires.counsel import Counsel
from rules.empires.pieces import Force, Prisoner, Unit
from rules.empires.plans import Plan, is_afloat, plans
from rules.empires.report import names
from rules.empires.report.names import place, side, written
from rules.empires.report.reasons import reason
from rules.empires.state import State
from rules.empires.texts import _, plural
from rules.empires.view import View
from rules.empires.war import results
from rules.empires.war.news import called
from rules.empires.war.odds import Chances, caution, chances, defence
from rules.empires.war.sheets import battle_sheets
from rules.empires.war.sieges import SHELTER
from rules.kernel.events import Event
from rules.kernel.languages import all_of, capitalised, one_of
from rules.kernel.report import Item, Items, Section
from rules.kernel.ruleset import Remark
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Named, Order, Things
from rules.kernel.verdicts import Impossible


def check(view: View, sheet: Sequence[Order]) -> Iterator[Remark]:
    planned = plans(view, sheet)
    for order in sheet:
        if order.verb == "TACTIC" and (plan := planned.get(order["force"])):
            plan.force = replace(plan.force, tactic=order["tactic"].lower())
    storming = {order["force"] for order in sheet if order.verb == "ASSAULT"}
    for order in sheet:
        plan = planned.get(order["force"])
        if order.verb in results.VERBS:
            try:
                results.answered(view, order)
            except Impossible as why:
                yield Remark(order, "error", reason(view, why.reason, why.facts))
        elif plan and order.verb == "MOVE" and plan.route and not plan.standing and not is_afloat(view, plan.force.id):
            yield from _attack(view, planned, plan, order)
        elif plan and order.verb == "ASSAULT":
            stormers = [
                other.force for id, other in planned.items() if id in storming and other.ends_at == plan.ends_at
            ]
            yield from _assault(view, stormers, plan, order)
    blind = [order["force"] for order in sheet if order.verb == "MOVE" and order.number("under") is None]
    forces = [p.force for id, p in planned.items() if id in blind and p.route and not view.at(p.route[0]).settlement]
    if forces:
        cause = _(
            "If an unexplored hex resists, {forces} will attack it, whatever its strength.",
            forces=one_of(f.id for f in forces),
        )
        yield Remark(
            None, "note", cause, _("To attack only a weak garrison, add UNDER {points}.", points=caution(forces[0]))
        )


def _attack(view: View, planned: dict[str, Plan], plan: Plan, order: Order) -> Iterator[Remark]:
    hex, where = plan.route[0], place(view, plan.route[0])
    if _besieges(view, plan.force.hex) and all(
        other.route or other.force.hex != plan.force.hex for other in planned.values()
    ):
        yield Remark(order, "warning", _("This lifts the siege of {place}.", place=place(view, plan.force.hex)))
    known = defence(view, hex, breaks=bool(order["break"]))
    if known is None or _besieges(view, hex):
        return
    if known.points is None:
        cause = _("This attacks {place}, whose defenders you have not counted.", place=where)
        if order.number("under") is None:
            yield Remark(
                order,
                "warning",
                cause,
                _(
                    "To attack only if the scouts count a good deal fewer than you have, add UNDER {points}.",
                    points=caution(plan.force),
                ),
            )
        return
    if (under := order.number("under")) is not None and known.points >= under:
        yield Remark(
            order,
            "warning",
            _(
                "{place} was last counted at {points} points, so it will probably not go in.",
                place=where,
                points=known.points,
            ),
        )
        return
    forces = [other.force for other in planned.values() if other.ends_at == hex]
    odds = chances(view, forces, hex, known.points)
    cause = _(
        "This attacks {place}, counted at {points} points on turn {turn}. In the open, with {forces}: {odds}.",
        place=where,
        points=known.points,
        turn=known.turn,
        forces=all_of(force.id for force in forces),
        odds=_odds(odds),
    )
    may_shelter = (
        view.at(hex).settlement in SHELTER and not view.holds(hex) and known.points < sum(f.points for f in forces)
    )
    fix = _("Being fewer, they will probably go behind their walls, and you will lay siege.") if may_shelter else ""
    yield Remark(order, "warning" if odds.win < 50 and not may_shelter else "note", cause, fix)


def _assault(view: View, stormers: Sequence[Force], plan: Plan, order: Order) -> Iterator[Remark]:
    hex, seen = plan.ends_at, view.at(plan.ends_at)
    if view.holds(hex) or (seen.settlement and seen.settlement not in SHELTER):
        cause = _(
            "{force} would end the month at {place}, where there are no enemy walls.",
            force=plan.force.id,
            place=place(view, hex),
        )
        yield Remark(order, "warning", cause)
    elif (known := defence(view, hex)) and known.points is not None:
        odds = chances(view, stormers, hex, known.points, assault=True)
        cause = _(
            "Against {points} points behind the walls of {place}, with {forces}: {odds}.",
            points=known.points,
            place=place(view, hex),
            forces=all_of(force.id for force in stormers),
            odds=_odds(odds),
        )
        yield Remark(
            order,
            "warning" if odds.win < 50 else "note",
            cause,
            _("Each full month of siege adds 25 to your side of the sum.") if odds.win < 50 else "",
        )


def _odds(odds: Chances) -> str:
    return _("{win}% to win, {draw}% to draw, {loss}% to lose", win=odds.win, draw=odds.draw, loss=odds.loss)


def _besieges(view: View, hex: Hex) -> bool:
    return hex in view.sieges and view.sieges[hex].besieger == view.viewer


def decisions(view: View, events: Sequence[Event]) -> Iterator[Item]:
    for hex in view.sieges if view.now.stage == "month" and view.viewer in view.banners else ():
        forces = [force for force in view.realm.forces.values() if force.hex == hex and not force.aboard]
        title, known = _("The siege of {place}", place=place(view, hex)), defence(view, hex)
        if not _besieges(view, hex):
            yield _besieged(view, hex, forces, title)
        elif forces and known and known.points is not None:
            odds = chances(view, forces, hex, known.points, assault=True)
            text = _(
                "You can wait for hunger to do its work, or assault {points} points with all you have there: {odds}.",
                points=known.points,
                odds=_odds(odds),
            )
            yield Item(
                text,
                title=title,
                suggestion="\n".join(written(f"ASSAULT {f.id}") for f in forces) if odds.win >= 50 else "",
            )


def _besieged(view: View, hex: Hex, garrison: Sequence[Force], title: str) -> Item:
    food = view.stocks.get(hex, 0) + sum(force.provisions for force in garrison)
    text = plural(
        "{realm} is at the gates, and there is food for {n} month.",
        "{realm} is at the gates, and there is food for {n} months.",
        food // max(1, len(garrison)),
        realm=side(view, view.sieges[hex].besieger),
    )
    advice = _("March another force there to relieve it, or set the SALLY or YIELD policy.")
    return Item(f"{text} {advice}", title=title, tone="bad")


def sections(view: View, events: Sequence[Event]) -> Iterator[Section]:
    realm, items = view.realm, []
    for id, prisoner in realm.prisoners.items():
        items.append(
            Item(
                _("Your prisoner, taken from {realm}.", realm=side(view, prisoner.realm)),
                title=f"{id} {called(prisoner.unit)}",
            )
        )
    for captive in view.war.captives.get(view.viewer, []):
        unit = Unit(id="", category=captive.category, name=captive.name, points=captive.points)
        items.append(
            Item(
                _("Held prisoner by {realm}.", realm=side(view, captive.holder)),
                title=capitalised(called(unit)),
                tone="warning",
            )
        )
    items += [
        Item(_("Away until midwinter."), title=names.character(unit), tone="quiet") for unit in realm.absent.values()
    ]
    items += [
        Item(_("Booty, which joins your recruits at midwinter."), title=capitalised(called(unit)))
        for unit in realm.booty
    ]
    if items:
        yield Section(_("Prisoners and absentees"), (Items(tuple(items)),))


def things(view: View) -> Things:
    heroes = (hero for battle in results.own_battles(view) for party in battle.sides for hero in party.heroes)
    return {"hero": {hero.id: Named(hero.name) for hero in heroes}}


def disguise(state: State, seat: SeatId, rng: random.Random) -> None:
    for hex, siege in state.sieges.items():
        if state.lands[hex].owner != seat:
            siege.food, siege.hardship, siege.is_hungry = rng.randint(0, 3), rng.randint(0, 3), rng.random() < 0.5
    for realm in state.realms.values():
        if realm.id != seat:
            unit = Unit(id=realm.next_id("U"), category="character", points=rng.randint(50, 300), level=2, name="Decoy")
            realm.prisoners, realm.absent = {unit.id: Prisoner(unit=unit, realm=realm.id)}, {unit.id: unit}
    state.war.held_orders = {
        realm: lines if realm == seat else ("RAZE F9",) for realm, lines in state.war.held_orders.items()
    }


COUNSEL = Counsel(
    check=check, decisions=decisions, urgent=battle_sheets, sections=sections, things=things, disguise=disguise
)
