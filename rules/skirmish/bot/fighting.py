"""One unit's turn. Each place is priced by what it kills, what it risks, and how much nearer the goal it is."""

import numpy as np

from rules.boards.table import CM, along, distance, length
from rules.skirmish.bot import odds
from rules.skirmish.bot.atlas import Numbers, apart, whole
from rules.skirmish.bot.places import ROUNDING, Places, places
from rules.skirmish.bot.plan import Actor, Plan
from rules.skirmish.bot.prospects import Prospects, foes_near
from rules.skirmish.tables import LEADER_REACH, OBJECTIVE_REACH, OBJECTIVE_SCORE

# Each is a share of the unit's own points.
MARCH = 0.3  # for a whole turn's march towards its goal
SHELTER = 0.16  # for being hidden from enemies that it does not know of
RISK = 0.85  # of what the enemy could kill: they have other targets too
STEADY_PACE = 33 * CM  # in a turn: a unit that outruns the rifles meets the enemy alone


def act(plan: Plan, actor: Actor) -> None:
    if actor.ap <= 0 or actor.aboard:
        return
    options, foes = places(plan, actor), foes_near(plan, actor)
    value = _ground(plan, actor, options)
    if not foes:
        _march(plan, actor, options, int(value.argmax()))
        return
    prospects, spare = Prospects(plan, actor, options.points, foes), actor.ap - options.ap
    risk = RISK * plan.caution
    exposed = prospects.threats(False)
    lying_low = prospects.threats((options.shelter > 0.7) & plan.view.rules.fog & (not actor.has_fired))
    quiet = value - risk * prospects.danger(lying_low)

    gain, kills = prospects.attack(spare)
    closing = np.where(gain > 0, value + gain - risk * prospects.danger(exposed, kills), -np.inf)

    # Or it attacks from where it stands, and then goes.
    standing = Prospects(plan, actor, options.points[:1], foes)
    gains, tolls = zip(*(standing.attack(np.array([ap])) for ap in range(actor.ap + 1)), strict=True)
    gain, toll = np.concatenate(gains)[spare], np.concatenate(tolls)[spare]
    parting = np.where(gain > 0, value + gain - risk * prospects.danger(exposed, toll), -np.inf)

    way, place = divmod(int(np.concatenate([quiet, closing, parting]).argmax()), len(value))
    if way == 0:
        _march(plan, actor, options, place)
    elif way == 1:
        _go(plan, actor, options, place)
        _attack(plan, actor, prospects, place, kills[place], actor.ap)
    else:
        _attack(plan, actor, prospects, 0, toll[place], int(spare[place]))
        _go(plan, actor, options, place)


def stand_and_fire(plan: Plan, actor: Actor) -> None:
    if foes := [foe for foe in foes_near(plan, actor) if foe.label]:
        prospects = Prospects(plan, actor, [actor.at], foes)
        gain, kills = prospects.attack(np.array([actor.ap]))
        if gain[0] > 0:
            _attack(plan, actor, prospects, 0, kills[0], actor.ap)


def can_fire(plan: Plan, actor: Actor) -> bool:
    return not all(map(plan.view.sky.forbids, actor.unit.weapons))


def keep_watch(plan: Plan, actor: Actor) -> None:
    """Fire that finds no target is free, so what AP are left wait for whoever the moves have brought to light."""
    for _ap in range(actor.ap if can_fire(plan, actor) else 0):
        plan.order("FIRE", actor, "ANY")


def _ground(plan: Plan, actor: Actor, options: Places) -> Numbers:
    """What each place is worth, enemies aside."""
    worth = max(30, actor.price * actor.unit.strength)
    to_go = np.maximum(0, options.to_go - actor.slack)
    value = SHELTER * worth * plan.caution * options.shelter - 0.2 * options.ap
    pace = min(actor.pace, STEADY_PACE)
    value += MARCH * worth * np.minimum(to_go[0] - to_go, pace) / pace
    if actor.holds:
        # An objective counts only at the end, so it draws harder as the turns to spare run out.
        urgency = 1 / (1 + max(0, plan.turns_left - to_go[0] / actor.pace)) ** 2
        is_there = apart(options.points, actor.goal) <= OBJECTIVE_REACH - CM
        value += OBJECTIVE_SCORE * (max(0.1, urgency) * is_there - urgency * to_go / actor.pace)
    return np.asarray(value)


def _go(plan: Plan, actor: Actor, options: Places, place: int) -> None:
    if place:
        plan.move(actor, options.points[place], int(options.ap[place]))


def _march(plan: Plan, actor: Actor, options: Places, place: int) -> None:
    """It pauses before its last AP, to spend that on any enemy that has come into range instead."""
    goal, ap, routes = options.points[place], int(options.ap[place]), plan.atlas.country(actor.kind).routes
    if ap == actor.ap > 1 and can_fire(plan, actor) and (route := routes.route(actor.at, goal)):
        pause = whole(*along(route, (ap - 1) * actor.stride - ROUNDING)[-1])
        legs = routes.route(actor.at, pause), routes.route(pause, goal) if routes.allows(pause) else None
        if legs[0] and legs[1] and length(legs[0]) <= (ap - 1) * actor.stride and length(legs[1]) > CM:
            plan.move(actor, pause, ap - 1)
            keep_watch(plan, actor)
            plan.move(actor, goal, 1)
            return
    _go(plan, actor, options, place)


def _attack(plan: Plan, actor: Actor, prospects: Prospects, place: int, kills: Numbers, ap: int) -> None:
    rates, foes = prospects.rates[place], prospects.foes
    appeal = odds.killed(rates.max(axis=1) * ap, prospects.left) * prospects.worth
    ranked = [n for n in np.argsort(-appeal, kind="stable").tolist() if appeal[n] > 0]
    is_melee = rates[ranked[0]].argmax() == odds.MELEE
    targets = [foes[n].label for n in ranked if foes[n].label and (not is_melee or rates[n, odds.MELEE] > 0)][:3]
    for _ap in range(ap):
        plan.order("MELEE" if is_melee else "FIRE", actor, *targets, *(["ANY"] * (not is_melee or not targets)))
    if is_melee and can_fire(plan, actor):
        for _ap in range(ap - 1):  # for what is left once nobody is in reach
            plan.order("FIRE", actor, "ANY")
    actor.ap, actor.has_fired = actor.ap - ap, True
    for foe, toll in zip(foes, kills.tolist(), strict=True):
        foe.left -= toll * foe.presence


def lead(plan: Plan, leader: Actor, first_line: int) -> None:
    """He keeps near the strongest company. His orders go in before its own, so that its fire gains by him."""
    troops = [actor for actor in plan.afoot() if actor.kind.gear == "foot" and actor is not leader]
    if troops and not leader.holds:
        best = max(troops, key=lambda actor: actor.unit.points / (1 + distance(actor.at, leader.at) / leader.pace))
        leader.goal, leader.slack = best.at, LEADER_REACH - 3 * CM
    plan.lines, others = plan.lines[:first_line], plan.lines[first_line:]
    act(plan, leader)
    plan.lines += others
