"""A forecast of a land battle, from sums alone. It is rough, because a plan weighs about a thousand of them."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from rules.operations.tables import Defaults, Terrain, UnitType

BREAKING = 0.55  # the share of its hp that a side has lost, as a rule, by the time it gives way
SHIELDED = 0.35  # the share of a leader's or a support unit's worth that is at stake behind combat units
SHARPNESS = 3.2  # how fast the odds follow the ratio of the two sides' speeds


class Force(NamedTuple):
    """Every field adds up, and may be a fraction when the force is a guess."""

    units: float = 0  # that fight
    attack: float = 0
    defence: float = 0
    hp: float = 0
    morale: float = 0
    stacking: float = 0
    openers: float = 0  # units that also fire before the main round
    ambushers: float = 0
    armour: float = 0
    mines: float = 0  # the hits that they should score
    bombs: float = 0  # the same, for aircraft, in each round
    bonus: float = 0  # to every factor, from leaders and boosters
    spirit: float = 0  # to morale
    worth: float = 0  # in victory points
    starving: float = 0  # the worth of those that are already out of supply

    def times(self, share: float) -> "Force":
        return Force(*[share * figure for figure in self])


class Forecast(NamedTuple):
    chance: float  # that the attacker wins
    attacker_loss: float  # as a share of its hp
    defender_loss: float


def total(forces: Iterable[Force]) -> Force:
    return Force(*map(sum, zip(*forces, strict=True)))


def force_of(kind: UnitType, hp: int, worth: float, rules: Defaults) -> Force:
    traits = kind.traits
    boost = rules.booster_bonus if "booster" in traits else 0
    help = Force(
        stacking=kind.stacking,
        mines=(kind.defence + 1) / 10 if "mine" in traits else 0,
        bonus=kind.combat_bonus + (boost if kind.boosts == "factor" else 0),
        spirit=kind.morale_bonus + (boost if kind.boosts == "morale" else 0),
        worth=worth if kind.kind == "combat" else SHIELDED * worth,
    )
    if kind.kind != "combat" or "mine" in traits:
        return help
    return help._replace(
        units=1,
        attack=kind.attack,
        defence=kind.defence,
        hp=hp,
        morale=kind.morale,
        openers="artillery" in traits or "recon" in traits,
        ambushers="ambush" in traits,
        armour="armour" in traits,
    )


def forecast(attacker: Force, defender: Force, terrain: Terrain, rules: Defaults, edge: float = 0) -> Forecast:
    """`edge` is added to the attacker's factors."""
    if not attacker.units or not defender.units:
        return Forecast(float(attacker.units > 0), 0, 0)
    blow = _chance(attacker.attack, attacker, defender, terrain, rules, terrain.attack + edge)
    reply = _chance(defender.defence, defender, attacker, terrain, rules, terrain.defence)
    fire, answer = blow * attacker.units + attacker.bombs, reply * defender.units + defender.bombs
    opening = blow * attacker.openers + attacker.bombs
    welcome = reply * (defender.openers + defender.ambushers * terrain.ambush) + defender.mines + defender.bombs

    # Each side wins once it has broken the other, and the defender also by lasting until the attacker tires.
    nerve = max(1, defender.morale / defender.units + defender.spirit + terrain.morale)
    patience = min(rules.extra_rounds, max(1, attacker.morale / attacker.units + attacker.spirit)) + 1
    to_win = max((BREAKING * defender.hp + 0.5 - opening) / fire, 0.4)
    to_lose = min(max((BREAKING * attacker.hp + 0.5 - welcome) / answer, 0.4), patience)
    if nerve + 1 < patience:
        to_win = min(to_win, (to_win + nerve + 1) / 2)
    chance = 1 / (1 + math.exp(SHARPNESS * math.log(to_win / to_lose)))
    rounds = max(min(to_win, to_lose), 1)
    return Forecast(
        chance, min((welcome + rounds * answer) / attacker.hp, 1), min((opening + rounds * fire) / defender.hp, 1)
    )


def _chance(factors: float, force: Force, enemy: Force, terrain: Terrain, rules: Defaults, modifier: float) -> float:
    """That one of its units hits."""
    modifier += min(force.bonus, 2)
    if terrain.armour and force.armour >= max(0.75, rules.armour_ratio * enemy.armour):
        modifier += rules.armour_bonus
    if force.bombs and not enemy.bombs:
        modifier += rules.air_bonus
    factor = factors / force.units + max(-rules.modifier_cap, min(modifier, rules.modifier_cap))
    return max(0.1, min((factor + 1) / 10, 0.9))
