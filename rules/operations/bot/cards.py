"""Cards and choices, judged by their effects alone."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import msgspec

from rules.kernel.dice import Dice
from rules.operations.bot.plan import Plan
from rules.operations.effects import Occasion, enact, holds
from rules.operations.modifiers import matches
from rules.operations.scenario import Card, Effect, Target
from rules.operations.state import EVERYWHERE, Unit
from rules.operations.tables import LinkKind
from rules.operations.world import RegionId

LEAST = 0.05  # a card worth less than this stays in hand


class Play(NamedTuple):
    worth: float
    id: str
    target: str
    occasion: Occasion


def choose(plan: Plan) -> None:
    for id, name in plan.side.choices.items():
        answers = [
            (_worth(plan, option.effects, occasion), -number, target, occasion)
            for number, option in enumerate(plan.view.incidents[name].options, 1)
            for target, occasion in _aims(plan, option.target, Occasion(plan.seat, "event", name))
        ]
        if answers and plan.plays("cards"):
            _best, number, target, occasion = max(answers, key=lambda answer: answer[:2])
            plan.order("CHOOSE", id, -number, target)
            _foresee(plan, plan.view.incidents[name].options[-number - 1].effects, occasion)


def open_with(plan: Plan) -> None:
    """The cards that change where units can go. One play is kept back for a battle."""
    for play in _plays(plan):
        card = _card(plan, play.id)
        shapes_plan = any(
            each.do in ("set_link", "reinforce") or each.stat in ("move", "range") for each in card.effects
        )
        if (
            shapes_plan
            and card.phase not in ("battle", "end")
            and len(plan.cards) < max(1, plan.rules.cards_played - 1)
        ):
            _play(plan, play)


def follow_up(plan: Plan) -> None:
    carded: set[RegionId] = set()
    for play in _plays(plan):
        if _card(plan, play.id).phase != "battle":
            _play(plan, play)
        elif play.target not in carded:
            carded.add(play.target)
            _play(plan, play)


def react(plan: Plan) -> None:
    for id in plan.view.own.hand if plan.view.own else ():
        card = _card(plan, id)
        if card.phase == "battle" and id not in plan.cards and id not in plan.side.reactions:
            occasion = Occasion(plan.seat, "card", card.id, battle=[])
            # An attacker keeps for its attacks what would serve either way.
            is_kept = plan.is_pressing and _worth(plan, card.effects, occasion, is_attack=True) > LEAST
            if _worth(plan, card.effects, occasion, is_attack=False) > LEAST and not is_kept:
                plan.order("REACT", id, EVERYWHERE)


def _card(plan: Plan, id: str) -> Card:
    return plan.world.cards[plan.side.hand[id]]


def _play(plan: Plan, play: Play) -> None:
    if play.id not in plan.cards and len(plan.cards) < plan.rules.cards_played:
        card = _card(plan, play.id)
        plan.cards.append(play.id)
        plan.order("PLAY", play.id, play.target)
        if card.phase not in ("battle", "end"):
            _foresee(plan, card.effects, play.occasion)


def _foresee(plan: Plan, effects: Iterable[Effect], occasion: Occasion) -> None:
    """New units are left out: they have no id to be ordered by yet."""
    sure = [effect for effect in effects if effect.do in ("modify", "set_link", "replacements", "set_flag")]
    for event in enact(plan.state, sure, occasion, Dice(b"", "")):
        event.apply(plan.state)


def _plays(plan: Plan) -> list[Play]:
    """Every way to play a card that is worth it, the best first."""
    plays = []
    for id in plan.side.hand:
        card = _card(plan, id)
        if id in plan.cards or not _has_phase(plan, card):
            continue
        occasion = Occasion(plan.seat, "card", card.id)
        if card.phase == "battle":
            aims = [(region, replace(occasion, region=region, battle=[])) for region in plan.attacks]
        else:
            aims = list(_aims(plan, card.target, occasion))
        for target, aimed in aims:
            if _holds(plan, card, aimed) and (worth := _worth(plan, card.effects, aimed)) > LEAST:
                plays.append(Play(worth, id, target, aimed))
    return sorted(plays, key=lambda play: -play.worth)


def _has_phase(plan: Plan, card: Card) -> bool:
    return plan.plays(card.phase) if card.phase == "cards" or card.phase == "reinforcements" else True


def _holds(plan: Plan, card: Card, occasion: Occasion) -> bool:
    """A battle card is judged with the attackers in place."""
    attackers = plan.attacks[occasion.region] if card.phase == "battle" else []
    homes = [unit.region for unit in attackers]
    for unit in attackers:
        unit.region = occasion.region
    is_met = holds(plan.state, card.when, occasion)
    for unit, home in zip(attackers, homes, strict=True):
        unit.region = home
    return is_met


def _aims(plan: Plan, target: Target, occasion: Occasion) -> Iterator[tuple[str, Occasion]]:
    if target == "none":
        yield "", occasion
    elif target == "unit":
        yield from ((id, replace(occasion, unit=unit)) for id, unit in plan.side.units.items())
    else:
        regions = [*plan.side.sightings, *plan.goals, *(unit.region for unit in plan.side.units.values())]
        yield from ((id, replace(occasion, region=id)) for id in dict.fromkeys(regions))


def _worth(plan: Plan, effects: Iterable[Effect], occasion: Occasion, *, is_attack: bool = True) -> float:
    worth = 0.0
    for effect in effects:
        if effect.do == "end_game":
            wins = occasion.seats(plan.state, effect.side)[0] == plan.seat if effect.side else plan.stakes.lead > 2
            worth += 99 if wins else -99
        elif effect.do == "set_link":
            worth += _link_worth(plan, effect)
        elif effect.do == "set_flag":
            worth += 0.3  # an author who gives a side a flag to set means it to help
        else:
            for seat in occasion.seats(plan.state, effect.side):
                aimed = msgspec.structs.replace(effect, side=seat, region=occasion.place(effect.region))
                good = _good(plan, aimed, occasion, is_attack == (seat == plan.seat))
                worth += good if seat == plan.seat else -good
    return worth


def _good(plan: Plan, effect: Effect, occasion: Occasion, attacks: bool) -> float:
    """To the side that the effect falls on."""
    stakes, is_own = plan.stakes, effect.side == plan.seat
    match effect.do:
        case "vp":
            return effect.n
        case "draw":
            return 0.15 * effect.n * bool(stakes.turns_left)
        case "reinforce":
            kind = plan.world.types[effect.type]
            return effect.n * (stakes.worth(kind, kind.hp) - plan.rules.kill_points / 2)
        case "replacements":
            wounded = sum(unit.hp < plan.state.kind(unit).hp for unit in plan.side.units.values())
            needed = max(0, min(effect.n, wounded - sum(plan.side.replacements.values()) - 1)) if is_own else effect.n
            return 0.1 * effect.n + 0.3 * stakes.usual * stakes.future * needed
        case "reveal":
            seen = plan.side.sightings.get(effect.region)
            return 0.1 + (0.03 * seen.land if seen and not seen.units else 0)
        case "damage":
            return -0.4 * effect.n * _touched(plan, effect, occasion)
    if effect.stat == "siege":
        forts = [
            id for id in plan.state.fortresses if effect.region in ("", id) and plan.state.holder(id) != effect.side
        ]
        besieged = [id for id in forts if (id in plan.posts and id not in plan.attacks) or not is_own]
        return -0.1 * effect.n * sum(stakes.points[id] for id in besieged)
    if effect.stat == "range":
        return 0.02 * effect.n * (1 + 10 * sum(unit.region not in plan.view.supply for unit in plan.free("land")))
    if effect.stat == "move":
        return 0.04 * effect.n * _touched(plan, effect, occasion) * (plan.is_pressing == is_own)
    if occasion.battle is not None and effect.stat == ("defence" if attacks else "attack"):
        return 0
    n = {"morale": effect.n / 2, None: 0.7}.get(effect.stat, effect.n)
    return (0.25 if occasion.battle is not None else 0.05) * n * _touched(plan, effect, occasion)


def _touched(plan: Plan, effect: Effect, occasion: Occasion) -> float:
    """How many units the effect falls on. Of those that were only counted, a share is taken to fit its filter."""
    state, units = plan.state, _units(plan, effect, occasion)
    unknown = [unit for unit in units if unit.type not in plan.view.world.types]
    loose = msgspec.structs.replace(effect, nation="", trait=None)
    fits = sum(matches(state, effect, unit, effect.region) for unit in units if unit not in unknown)
    kinds = plan.view.world.types.values()
    domains = {kind.domain for kind in kinds if effect.trait is None or effect.trait in kind.traits}
    may_fit = sum(matches(state, loose, unit, effect.region) for unit in unknown if state.kind(unit).domain in domains)
    return fits + may_fit * (0.3 if effect.trait else 1)


def _units(plan: Plan, effect: Effect, occasion: Occasion) -> list[Unit]:
    if effect.side == plan.seat and occasion.unit:
        return [occasion.unit]
    if effect.side == plan.seat and occasion.battle is not None and occasion.region:
        return plan.attacks[occasion.region]
    return [unit for unit in plan.state.sides[effect.side].units.values() if effect.region in ("", unit.region)]


def _link_worth(plan: Plan, effect: Effect) -> float:
    """An attacker wants the way easier, and a defender harder."""

    def ease(kind: LinkKind | None, goal: RegionId) -> float:
        if not kind or kind.carries != "land":
            return -9
        return kind.attack - (kind.cost or plan.world.terrain(goal).cost) - kind.extra_cost

    (here, there), kinds = effect.between, plan.world.link_kinds
    old, new = kinds.get(plan.state.links[here].get(there, "")), kinds[effect.kind]
    eased = sum(ease(new, end) - ease(old, end) for end in (here, there))
    return 0.3 * (eased if plan.stakes.lead <= 0 else -eased)
