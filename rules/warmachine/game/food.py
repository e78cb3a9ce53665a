"""An army's evening: what it eats, and how hunger tires it or food rests it."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from rules.kernel.dice import D6, Dice, Die
from rules.kernel.events import Event
from rules.warmachine.game.events.armies import Ate, FatigueChanged, Meal, about
from rules.warmachine.game.state import Army, State, Town
from rules.warmachine.game.tables import (
    FATIGUES,
    FORAGE_GROUND,
    FORAGE_TARGETS,
    HEADS_A_PRIEST,
    MOST_FOOD,
    Fatigue,
    Terrain,
)

D4 = Die(4)


def forage_target(army: Army, ground: Terrain) -> int:
    """The highest face of a d6 that feeds it; 0 if it does not forage."""
    policy = army.policies.forage
    return 0 if policy == "off" else FORAGE_TARGETS[policy] + FORAGE_GROUND.get(ground, 0)


def priests_suffice(garrison: Iterable[Army]) -> bool:
    return sum(HEADS_A_PRIEST * army.priests - army.heads for army in garrison) >= 0


def meal_of(army: Army, town: Town | None, garrison: Iterable[Army], finds_food: Callable[[], bool]) -> Meal:
    """`town` is the one in its hex, and `garrison` its side's armies there."""
    if town and town.owner == army.seat:
        return "town" if town.siege is None else "siege" if town.stores or priests_suffice(garrison) else "famine"
    if army.policies.forage != "off" and finds_food():
        return "forage"
    return "rations" if army.food else "none"


def after_meal(army: Army, meal: Meal, days_of_rest: Callable[[], int], has_fought: bool = False) -> Army:
    if meal == "famine":
        return replace(army, food=0)  # the siege takes its toll by the week
    if meal == "none":
        # The first day without food is free.
        return replace(army, hunger=army.hunger + 1, fatigue=wearier(army.fatigue) if army.hunger else army.fatigue)
    food = MOST_FOOD if meal == "town" else army.food - (meal == "rations")
    if army.fatigue == "N" or has_fought:
        return replace(army, food=food, hunger=0)
    rest = (army.rest or days_of_rest()) - 1
    fatigue = army.fatigue if rest else FATIGUES[FATIGUES.index(army.fatigue) - 1]
    return replace(army, food=food, hunger=0, rest=rest, fatigue=fatigue)


def wearier(fatigue: Fatigue) -> Fatigue:
    return FATIGUES[min(FATIGUES.index(fatigue) + 1, len(FATIGUES) - 1)]


def evening(state: State, army: Army, day: int, has_fought: bool, dice: Dice) -> Iterator[Event]:
    dice = dice.about(army.seat + army.id, f"day {day}")
    target = forage_target(army, state.country.terrain[army.hex])
    garrison = state.armies_at(army.hex, army.seat)
    meal = meal_of(army, state.towns.get(army.hex), garrison, lambda: dice.roll(D6, "warmachine.game.food") <= target)
    fed = after_meal(army, meal, lambda: dice.roll(D4, "warmachine.results.fatigue"), has_fought)
    if (rolls := dice.shown()) or fed != army:
        yield Ate(**about(army), rolls=rolls, day=day, meal=meal, food=fed.food, hunger=fed.hunger, rest=fed.rest)
    if fed.fatigue != army.fatigue:
        yield FatigueChanged(**about(army), day=day, fatigue=fed.fatigue, cause="hunger" if meal == "none" else "rest")
