"""What every deadline does with orders: verdicts, initiative, and the orders that stand."""

from collections.abc import Iterator

from rules.empires.events.armies import PieceNamed, PolicySet, TacticSet
from rules.empires.events.base import about
from rules.empires.events.calendar import InitiativeRolled, RealmNamed
from rules.empires.plans import own_force
from rules.empires.state import State
from rules.empires.view import View, view
from rules.kernel.dice import D6, Dice
from rules.kernel.events import EVERYONE, Event, Outcome, Throw, Verdict
from rules.kernel.ruleset import Sheets
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible
from rules.kernel.words import key


def orders_of(sheets: Sheets, realm: SeatId, *verbs: str) -> list[Order]:
    return [order for order in sheets.get(realm, ()) if order.verb in verbs]


def verdict(
    realm: SeatId,
    order: str,
    outcome: Outcome,
    reason: str,
    rule: str,
    /,
    rolls: tuple[Throw, ...] = (),
    **facts: str | int,
) -> Verdict:
    return Verdict(audience=(realm,), rolls=rolls, order=order, outcome=outcome, reason=reason, rule=rule, facts=facts)


def skipped(realm: SeatId, order: Order, why: Impossible, rule: str) -> Verdict:
    return verdict(realm, order.line, "skipped", why.reason, rule, (), **why.facts)


def initiative(state: State, dice: Dice) -> Event:
    realms = [realm for realm in state.realms if not state.banners[realm].is_out]
    return InitiativeRolled(audience=EVERYONE, order=tuple(dice.roll_off(realms, D6, "empires.turn.sequence")))


def standing_orders(state: State, sheets: Sheets) -> Iterator[Event]:
    """Names, policies and tactics, which take effect before anything else."""
    for realm, orders in sheets.items():
        for order in orders if state.banners[realm].is_out else ():
            yield skipped(realm, order, Impossible("out"), "empires.victory.end")
    for realm in (realm.id for realm in state.realms_in_order()):
        for order in orders_of(sheets, realm, *_TAKERS):
            take, rule = _TAKERS[order.verb]
            try:
                yield take(view(state, realm), order)
            except Impossible as why:
                yield skipped(realm, order, why, rule)
            else:
                yield verdict(realm, order.line, "done", "noted", rule)


def is_taken(known: View, name: str) -> bool:
    rivals = (banner for realm, banner in known.banners.items() if realm != known.viewer)
    return any(key(name) in (key(rival.seat), key(rival.title)) for rival in rivals)


def _name(known: View, order: Order) -> Event:
    realm, what, name = known.realm, order["what"], order["name"]
    if what == "REALM" and is_taken(known, name):
        raise Impossible("name-taken")
    if what == "FACTION" and known.scenario.peoples and known.banners[realm.id].faction:
        raise Impossible("faction-fixed")
    if what in ("REALM", "FACTION"):
        banner = known.banners[realm.id]
        title, faction = (name, banner.faction) if what == "REALM" else (banner.title, name)
        return RealmNamed(audience=EVERYONE, realm=realm.id, title=title, faction=faction)
    if (
        what not in realm.forces
        and what not in realm.fleets
        and what not in realm.recruits
        and not realm.force_with(what)
    ):
        raise Impossible("gone", piece=what)
    return PieceNamed(audience=(realm.id,), realm=realm.id, piece=what, name=name)


def _policy(known: View, order: Order) -> Event:
    force = "" if order["who"] == "REALM" else own_force(known, order["who"]).id
    number = order.number("value")
    value = " ".join(order.all("value")) if number is None else number
    return PolicySet(audience=(known.viewer,), realm=known.viewer, force=force, key=order["key"], value=value)


def _tactic(known: View, order: Order) -> Event:
    return TacticSet(**about(own_force(known, order["force"])), tactic=order["tactic"].lower())


_TAKERS = {
    "NAME": (_name, "empires.army.units"),
    "POLICY": (_policy, "empires.turn.policies"),
    "TACTIC": (_tactic, "empires.battle.auto-inputs"),
}
