"""What a receipt says of a sheet, from the view alone."""

from collections.abc import Iterator, Sequence

from rules.kernel.ruleset import Remark
from rules.kernel.verbs import Order
from rules.warmachine.game.contact import largest
from rules.warmachine.game.food import forage_target, priests_suffice
from rules.warmachine.game.forecast import Forecast, as_ordered, forecast
from rules.warmachine.game.names import written
from rules.warmachine.game.overrides.deeds import REFEREEING
from rules.warmachine.game.state import Army
from rules.warmachine.game.tables import DAYS, LIGHT_LOAD
from rules.warmachine.game.things import place
from rules.warmachine.game.verbs import ASSAULT, FORAGE, INSIDE, MOVE, POLICY_VERBS, TACTIC, with_policy
from rules.warmachine.game.view import View
from rules.warmachine.texts import _, plural

_LONGEST_SHOWN = 12  # hexes of a route


def check(view: View, sheet: Sequence[Order]) -> Iterator[Remark]:
    if view.truth:
        return REFEREEING.check(view.truth, sheet)
    return _remarks(view, sheet)


def _remarks(view: View, sheet: Sequence[Order]) -> Iterator[Remark]:
    armies = as_ordered(view, sheet)
    moves = {order["army"]: order for order in sheet if order.declaration is MOVE}
    routes = {
        id: view.country.route(army.hex, moves[id].all("route") if id in moves else ()) for id, army in armies.items()
    }
    plans = {id: forecast(view, a, () if view.is_besieged(a) else routes[id] or ()) for id, a in armies.items()}
    for order in sheet:
        if not (army := armies.get(order["army"])):
            yield Remark(order, "error", _("You have no army {id} on the map.", id=order["army"]))
        elif order.declaration is MOVE:
            yield from _move(view, order, army, routes[army.id], plans[army.id])
        elif order.declaration is ASSAULT:
            yield from _assault(view, order, army, plans[army.id])
        elif order.declaration in POLICY_VERBS:
            fellows = [armies[id] for id, plan in plans.items() if plan.army.hex == plans[army.id].army.hex]
            yield from _policy(view, order, army, plans[army.id], largest(fellows))
    for town in view.towns.values():
        garrison = [army for army in armies.values() if army.hex == town.hex and town.holds(army)]
        if garrison and not town.stores and not priests_suffice(garrison):
            cause = _(
                "{place} has no stores left: its garrison starves this week unless the siege is broken.",
                place=place(view, town.hex),
            )
            yield Remark(None, "warning", cause)
    for id, plan in plans.items():
        yield from _hunger(view, moves.get(id) if plan.route else None, armies[id], plan)


def _move(view: View, order: Order, army: Army, route: list[str] | None, plan: Forecast) -> Iterator[Remark]:
    if route is None:
        wet = [hex for hex in order.all("route") if not view.country.is_land(hex)]
        cause = _("{hex} is water.", hex=wet[0]) if wet else _("No way leads there by land.")
        yield Remark(order, "error", cause, _("Choose a hex that the army can march to."))
    elif not route:
        yield Remark(order, "warning", _("{army} is already at {place}.", army=army.id, place=place(view, army.hex)))
    elif view.is_besieged(army) and army.policies.inside:
        fix = _("To fight your way out, order {order}.", order=written(f"INSIDE {army.id} OFF"))
        yield Remark(order, "warning", _("{army} is besieged, so it cannot march.", army=army.id), fix)
    elif view.is_besieged(army):
        cause = _("{army} sallies on day 1, and a battle ends its march for the week.", army=army.id)
        yield Remark(order, "warning", cause)
    else:
        yield Remark(order, "note", f"{_route(view, plan)} {_arrival(view, plan)}")
        if army.policies.forage == view.armies[army.id].policies.forage != "off":
            fix = _("To march at full speed, order {order}.", order=written(f"FORAGE {army.id} OFF"))
            yield Remark(order, "note", _("{army} is still foraging, which slows it.", army=army.id), fix)
        if army.food > LIGHT_LOAD and army.policies.forage != "off":
            yield Remark(order, "note", _("It will be later if it finds food, since its load stays heavy for longer."))
        if army.fatigue == "E":
            yield Remark(
                order,
                "warning",
                _("{army} is exhausted: it only sets out after 1 to 4 days of food and rest.", army=army.id),
            )
        if foe := next((hex for hex in plan.this_week if hex in view.enemies), None):
            cause = _(
                "About {heads} enemies are at {place}. If they are still there, the march ends on meeting them.",
                heads=view.enemies[foe],
                place=place(view, foe),
            )
            yield Remark(order, "note", cause)
        if army.hex in view.enemies and plan.this_week:
            yield Remark(
                order, "note", _("{army} leaves the siege of {place}.", army=army.id, place=place(view, army.hex))
            )


def _route(view: View, plan: Forecast) -> str:
    steps = [
        _("{place} on day {day}", place=place(view, hex), day=day) if day and day <= DAYS else place(view, hex)
        for hex, day in zip(plan.route, (*plan.days, *[0] * len(plan.route)), strict=False)
    ]
    shown = steps if len(steps) <= _LONGEST_SHOWN else [*steps[: _LONGEST_SHOWN - 2], "…", steps[-1]]
    return _("Route: {steps}.", steps=", ".join(shown))


def _arrival(view: View, plan: Forecast) -> str:
    if plan.arrives and plan.arrives <= DAYS:
        return _("It arrives on day {day}.", day=plan.arrives)
    stop = _("It ends the week at {place}.", place=place(view, plan.army.hex))
    if plan.arrives is None:
        return stop
    later, day = divmod(plan.arrives - 1, DAYS)
    if view.turn + later > view.terms.turns:
        return f"{stop} " + _("The war ends before it can arrive.")
    week = view.turn + later
    return f"{stop} " + _("Ordered again each week, it arrives on day {day} of week {week}.", day=day + 1, week=week)


def _hunger(view: View, order: Order | None, army: Army, plan: Forecast) -> Iterator[Remark]:
    """Of an army that stays put too: silence must not starve it unawares."""
    if plan.hungry is None or view.turn + (plan.hungry - 1) // DAYS > view.terms.turns:
        return
    later, day = divmod(plan.hungry - 1, DAYS)
    if later:
        cause = _(
            "On this march, {army} has no food left on day {day} of week {week}.",
            army=army.id,
            day=day + 1,
            week=view.turn + later,
        )
    elif plan.exhausted and plan.exhausted <= DAYS:
        cause = _(
            "{army} has no food left on day {day}, and may be exhausted by day {last}.",
            army=army.id,
            day=plan.hungry,
            last=plan.exhausted,
        )
    else:
        cause = _("{army} has no food left on day {day}.", army=army.id, day=plan.hungry)
    if target := forage_target(army, view.country.terrain[plan.army.hex]):
        luck = plural(
            "That is if foraging fails: it works {n} day in 6.",
            "That is if foraging fails: it works {n} days in 6.",
            target,
        )
        yield Remark(order, "note", f"{cause} {luck}")
    else:
        fix = _("Order {order}, or spend a night in one of your towns.", order=written(f"FORAGE {army.id} LIGHT"))
        yield Remark(order, "note" if later else "warning", cause, fix)


def _assault(view: View, order: Order, army: Army, plan: Forecast) -> Iterator[Remark]:
    # A march stops at the first garrison, whatever lies beyond it.
    walls = [hex for hex, town in view.towns.items() if town.walls and town.owner == view.enemy]
    stop = next((hex for hex in plan.this_week if hex in walls and hex in view.enemies), plan.army.hex)
    if stop not in walls:
        cause = _(
            "On day 7, {army} will be at {place}, where there are no enemy walls.",
            army=army.id,
            place=place(view, stop),
        )
        yield Remark(order, "warning", cause, _("March to a walled town of the enemy's first."))
    elif army.fatigue == "E":
        yield Remark(
            order, "warning", _("{army} is exhausted: it only assaults if it has rested by day 7.", army=army.id)
        )
    elif army.policies.tactic == "withdraw":
        yield Remark(order, "note", _("In an assault, WITHDRAW counts as ATTACK."))


def _policy(view: View, order: Order, army: Army, plan: Forecast, lead: Army) -> Iterator[Remark]:
    before = view.armies[army.id].policies
    if with_policy(before, order) == before:
        yield Remark(order, "note", _("{army} already has this order: it stands until you change it.", army=army.id))
    elif order.declaration is INSIDE:
        if view.is_besieged(army) and not army.policies.inside:
            yield Remark(order, "note", _("{army} sallies against the besiegers on day 1.", army=army.id))
    elif order.declaration is FORAGE:
        town = view.towns.get(army.hex)
        if army.policies.forage != "off" and town and town.owner == army.seat and not plan.route:
            yield Remark(order, "note", _("{army} does not forage while it is in one of your towns.", army=army.id))
    elif order.declaration is TACTIC and army.fatigue == "E":
        yield Remark(order, "warning", _("{army} is exhausted, so it uses HOLD until it has rested.", army=army.id))
    elif order.declaration is TACTIC and view.is_besieged(army) and army.policies.tactic == "withdraw":
        yield Remark(order, "note", _("Behind walls, WITHDRAW counts as HOLD."))
    elif with_policy(lead.policies, order) != lead.policies:
        cause = _(
            "{army} ends the week with {lead}. If they fight together, the larger's order counts: {lead}'s.",
            army=army.id,
            lead=lead.id,
        )
        yield Remark(order, "note", cause)
