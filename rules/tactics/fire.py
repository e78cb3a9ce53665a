"""Which shots are legal, and what they are worth. These take a state or a view alike."""

from collections.abc import Iterable
from functools import cache
from math import comb
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rules.boards.squares import distance, reading_order
from rules.tactics.state import Field, Unit
from rules.tactics.tables import ASSAULT_BONUS, BARRAGE_BONUS, BEST_NUMBER, BULWARK_ARMOUR, SUB_HUNTERS

Health = tuple[float, ...]  # the chances that a unit has 0, 1, 2... HP


class Shot(NamedTuple):
    weapon: Literal["main", "second"]
    number: int  # each die that shows this or less removes 1 HP
    dice: int


class Forecast(NamedTuple):
    """Averages, in HP."""

    dealt: float
    taken: float  # from return fire
    kill: float  # the chance of destroying the target


def ranges(field: Field, unit: Unit) -> range:
    """The distances at which it fires."""
    kind = unit.kind
    bonus = BARRAGE_BONUS * (kind.is_indirect and field.powers.get(unit.side) == "BARRAGE")
    return range(kind.range[0], kind.range[1] + bonus + 1) if kind.is_armed else range(0)


def best_shot(field: Field, attacker: Unit, target: Unit) -> Shot | None:
    """Its opening shot, whatever the distance; None if it has no weapon that can hurt the target."""
    kind, victim = attacker.kind, target.kind
    if target.is_dived and attacker.type not in SUB_HUNTERS:
        return None
    power = field.powers.get(attacker.side)
    shift = BARRAGE_BONUS * (power == "BARRAGE") if kind.is_indirect else ASSAULT_BONUS * (power == "ASSAULT")
    shift -= victim.armour + BULWARK_ARMOUR * (field.powers.get(target.side) == "BULWARK")
    shift -= 0 if victim.domain == "air" else field.ground[target.cell].defence
    has_ammo = attacker.ammo > 0 or not field.rules.ammunition
    main = min(BEST_NUMBER, kind.main[victim.class_] + shift) if has_ammo and victim.class_ in kind.main else 0
    second = min(BEST_NUMBER, kind.second[victim.class_] + shift) if victim.class_ in kind.second else 0
    if max(main, second) <= 0:
        return None
    dice = attacker.hp + max(0, attacker.hp - target.hp)
    return Shot("main", main, dice) if main > second else Shot("second", second, dice)


def aim(field: Field, attacker: Unit, target: Unit) -> Shot | None:
    """Its opening shot from where it stands. Whether it sees the target, and may still act, is for the caller."""
    in_range = distance(attacker.cell, target.cell) in ranges(field, attacker)
    return best_shot(field, attacker, target) if in_range else None


def riposte(field: Field, defender: Unit, attacker: Unit) -> Shot | None:
    shot = None if attacker.kind.is_indirect else aim(field, defender, attacker)
    return shot and Shot(shot.weapon, shot.number, defender.hp)


def best_target(field: Field, attacker: Unit, enemies: Iterable[Unit]) -> Unit | None:
    """What ANY means."""
    reach = ranges(field, attacker)
    near = (enemy for enemy in enemies if distance(attacker.cell, enemy.cell) in reach)
    worth = [(shot.number * enemy.kind.cost, enemy) for enemy in near if (shot := best_shot(field, attacker, enemy))]
    return min(worth, key=lambda pair: (-pair[0], reading_order(pair[1].cell)))[1] if worth else None


def forecast(field: Field, attacker: Unit, target: Unit) -> Forecast | None:
    shot = aim(field, attacker, target)
    if shot is None:
        return None
    answer = riposte(field, target, attacker)
    return _forecast(shot.dice, shot.number, target.hp, answer.number if answer else 0, attacker.hp)


def follow_up(field: Field, attacker: Unit, target: Unit, before: Health) -> tuple[Forecast, Health]:
    """A legal shot at a target that may be hurt by then: its worth if the target still stands, and what it leaves."""
    alive, averages, after = sum(before[1:]), [0.0, 0.0, 0.0], [before[0]] + [0.0] * target.hp
    for hp, chance in enumerate(before[1:], 1):
        if not chance:
            continue
        wounded = replace(target, hp=hp)
        shot, worth = aim(field, attacker, wounded), forecast(field, attacker, wounded)
        assert shot is not None
        assert worth is not None
        averages = [total + figure * (chance / alive) for total, figure in zip(averages, worth, strict=True)]
        for hits, odds in enumerate(chances(shot.dice, shot.number, hp)):
            after[hp - hits] += chance * odds
    return Forecast(*averages), tuple(after)


def unharmed(unit: Unit) -> Health:
    return *[0.0] * unit.hp, 1.0


@cache
def chances(dice: int, number: int, hp: int) -> tuple[float, ...]:
    """Of removing 0, 1, 2... up to all of a target's HP."""
    hit = number / 10
    exact = [comb(dice, hits) * hit**hits * (1 - hit) ** (dice - hits) for hits in range(dice + 1)] + [0.0] * hp
    return *exact[:hp], sum(exact[hp:])


@cache
def _forecast(dice: int, number: int, target_hp: int, answer: int, attacker_hp: int) -> Forecast:
    def mean(spread: tuple[float, ...]) -> float:
        return sum(hits * chance for hits, chance in enumerate(spread))

    dealt = chances(dice, number, target_hp)
    taken = sum(chance * mean(chances(target_hp - hits, answer, attacker_hp)) for hits, chance in enumerate(dealt))
    return Forecast(mean(dealt), taken, dealt[-1])
