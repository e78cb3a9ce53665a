"""New units, reinforcements, equipment and magic items; and the characters who come back or gain a level."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from rules.empires.economy.budgets import STEP, has_budgets, room_in
from rules.empires.economy.events import (
    HeroCreditClosed,
    LevelsGained,
    LevyMustered,
    UnitResized,
    UnitsReserved,
    roster_of,
)
from rules.empires.economy.orders import Deed, obey, pay
from rules.empires.economy.sites import in_siege
from rules.empires.economy.tables import DEAREST_ITEM, HIGHEST_LEVEL, POINTS_A_CROWN
from rules.empires.economy.verbs import is_wizard
from rules.empires.limits import CHEAPEST_CHARACTER, largest_force
from rules.empires.pieces import Category, Realm, Unit
from rules.empires.state import State
from rules.kernel.events import Event
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible

UNITS, HIRED = "empires.recruit.units", "empires.recruit.hired"
MODEL_POINTS = 10  # when the order gives no number of models
CATEGORIES: dict[str, Category] = {
    "CHARACTER": "character",
    "CORE": "core",
    "SPECIAL": "special",
    "RARE": "rare",
    "MACHINE": "machine",
}
_TERMS: dict[str, Literal["", "mercenary", "allied"]] = {"": "", "HIRED": "mercenary", "ALLIED": "allied"}


def recruitment(state: State, realm: Realm, orders: Sequence[Order]) -> Iterator[Event]:
    yield from homecomings(realm)
    levy = Levy(state, realm)
    for order in orders:
        yield from obey(realm, [order], levy.carry_out, HIRED if order["terms"] in ("HIRED", "ALLIED") else UNITS)
    if new := tuple(unit for unit in realm.recruits.values() if unit.id not in levy.before):
        yield LevyMustered(audience=(realm.id,), units=new)
    if realm.hero_points:
        yield HeroCreditClosed(audience=(realm.id,), realm=realm.id, unspent=levy.credit)


def homecomings(realm: Realm) -> Iterator[Event]:
    told = (realm.id,)
    if realm.absent:
        yield UnitsReserved(audience=told, realm=realm.id, units=tuple(realm.absent.values()), cause="returned")
    if realm.booty:
        booty = (replace(unit, id=realm.next_id("U", skip=n), hired="") for n, unit in enumerate(realm.booty))
        yield UnitsReserved(audience=told, realm=realm.id, units=tuple(booty), cause="booty")
    if realm.promotions:
        risen = (
            replace(unit, level=unit.level + 1)
            for unit in all_units(realm)
            if unit.id in realm.promotions and unit.level < HIGHEST_LEVEL
        )
        yield LevelsGained(audience=told, realm=realm.id, characters=tuple(risen))


def all_units(realm: Realm) -> list[Unit]:
    return [*(unit for force in realm.forces.values() for unit in force.units.values()), *realm.recruits.values()]


class Levy:
    """One realm's recruiting. Its limits are those of the army as it stood before the first order."""

    def __init__(self, state: State, realm: Realm) -> None:
        self.state, self.realm, self.budgets = state, realm, has_budgets(state.scenario)
        self.before = {unit.id: unit for unit in all_units(realm)}
        owned = Counter(unit.category for unit in self.before.values() if not unit.hired and unit.points)
        settled = [land for land in state.lands.values() if land.feeds]
        self.allowed: dict[str, int] = {category: max(1, owned[category]) for category in CATEGORIES.values()}
        self.allowed["allied"] = sum(land.ally == realm.id for land in settled)
        self.allowed["item"] = sum(
            land.owner == realm.id and land.settlement in ("city", "capital") for land in settled
        )
        self.raised = Counter[str]()
        self.credit = realm.hero_points
        self.change = {"regular": 0, "mercenary": 0}  # points paid for and not yet taken

    def carry_out(self, order: Order) -> Deed:
        if (order.number("level") or 1) > 1:
            raise Impossible("level-one")
        if order["wizard"] and order["what"] != "CHARACTER":
            raise Impossible("wizard-character")
        if order["what"] in CATEGORIES:
            return self._raise(order)
        if order["what"] not in self.before:
            raise Impossible("gone", piece=order["what"])
        return self._reinforce(order, roster_of(self.realm, order["what"])[order["what"]])

    def _raise(self, order: Order) -> Deed:
        unit = self._drafted(order)
        credit = min(self.credit, unit.points) if unit.is_character else 0
        is_limited = not (unit.hired or credit or self.budgets)
        if is_limited and self.raised[unit.category] >= self.allowed[unit.category]:
            raise Impossible("category-full", count=self.allowed[unit.category])
        if unit.hired == "allied" and self.raised["allied"] >= self.allowed["allied"]:
            raise Impossible("allies-spent", count=self.allowed["allied"])
        cost = yield from self._pay(unit.points - credit, "mercenary" if unit.hired == "mercenary" else "regular")
        self.credit -= credit
        if is_limited or unit.hired:
            self.raised[unit.hired or unit.category] += 1
        yield UnitsReserved(audience=(self.realm.id,), realm=self.realm.id, units=(unit,), cause="recruited")
        reason = "wizard-raised" if unit.wizard else "character-raised"
        if self.budgets and not unit.is_character:
            reason = "points-raised"
        elif not unit.is_character:
            reason = "troops-raised"
        return reason, {"unit": unit.id, "models": unit.models, "points": unit.points, "cost": cost}

    def _drafted(self, order: Order) -> Unit:
        category, points, models = CATEGORIES[order["what"]], order.number("points"), order.number("models")
        if order["terms"] == "ITEM":
            raise Impossible("item-bearer")
        if points is None:
            raise Impossible("points-missing")
        if points > self.state.scenario.force_max:
            raise Impossible("unit-too-large", points=self.state.scenario.force_max)
        self._in_steps(points, category)
        id, name = self.realm.next_id("U"), order["name"]
        if category == "character":
            if order["terms"]:
                raise Impossible("hired-troops")
            if models not in (None, 1):
                raise Impossible("one-character")
            if points < CHEAPEST_CHARACTER:
                raise Impossible("too-cheap", points=CHEAPEST_CHARACTER)
            return Unit(id=id, category=category, points=points, name=name, level=1, wizard=is_wizard(order))
        if self.budgets:
            category, models = "core", points // STEP
        elif models is None:
            models = 1 if category == "machine" else max(1, points // MODEL_POINTS)
        if not 1 <= models <= points:
            raise Impossible("odd-models", points=points)
        return Unit(id=id, category=category, points=points, models=models, name=name, hired=_TERMS[order["terms"]])

    def _reinforce(self, order: Order, unit: Unit) -> Deed:
        is_item, force = order["terms"] == "ITEM", self.realm.force_with(unit.id)
        if unit.hired or unit.category == "gear" or order["terms"] in ("HIRED", "ALLIED"):
            raise Impossible("own-troops-only")
        if force and in_siege(self.state, force):
            raise Impossible("in-siege", piece=force.id)
        models, points = self._addition(order, unit)
        self._in_steps(points, unit.category)
        if is_item:
            self._allow_item(unit, points)
        elif unit.is_character or not self.budgets:
            before = self.before[unit.id]
            spare_models = 2 * before.models - unit.models
            spare_points = 2 * before.points - unit.points + unit.items - before.items
            if models > spare_models:
                raise Impossible("models-doubled", unit=unit.id, count=spare_models)
            if points > spare_points:
                raise Impossible("points-doubled", unit=unit.id, count=spare_points)
        scenario = self.state.scenario
        if force and points > room_in(scenario, force):
            raise Impossible("too-large", piece=force.id, points=largest_force(scenario, force.units.values()))
        if unit.points + points > largest_force(scenario, force.units.values() if force else [unit]):
            raise Impossible("unit-too-large", points=scenario.force_max)
        cost = yield from self._pay(points, "regular")
        self.raised["item"] += is_item
        yield UnitResized(
            audience=(self.realm.id,),
            realm=self.realm.id,
            unit=unit.id,
            models=models,
            points=points,
            cause="item" if is_item else "recruited",
        )
        reason = "item-bought" if is_item else "models-added" if models and not self.budgets else "points-added"
        return reason, {"unit": unit.id, "models": models, "points": points, "cost": cost}

    def _addition(self, order: Order, unit: Unit) -> tuple[int, int]:
        """Models and points. Whichever is left out follows from what the unit's models cost now."""
        points, models = order.number("points"), order.number("models")
        if unit.is_character and models:
            raise Impossible("one-character")
        if not (points := points or unit.cost_of(models or 0)):
            raise Impossible("points-missing")
        if unit.is_character:
            return 0, points
        if self.budgets:
            return points // STEP, points
        if models is None:
            return points * unit.models // max(1, unit.points), points
        if models > points:
            raise Impossible("odd-models", points=points)
        return models, points

    def _allow_item(self, unit: Unit, points: int) -> None:
        if not unit.is_character:
            raise Impossible("item-bearer")
        if points > DEAREST_ITEM:
            raise Impossible("item-too-dear", points=DEAREST_ITEM)
        if self.raised["item"] >= self.allowed["item"]:
            raise Impossible("items-spent", count=self.allowed["item"])

    def _in_steps(self, points: int, category: Category) -> None:
        is_stepped = self.state.scenario.variant == "grush" or (self.budgets and category != "character")
        if is_stepped and points % STEP:
            raise Impossible("in-steps", points=STEP)

    def _pay(self, points: int, purse: str) -> Generator[Event, None, int]:
        """The change from one order goes towards the next. What is left after the last is lost."""
        rate = self.state.scenario.mercenary_points if purse == "mercenary" else POINTS_A_CROWN
        cost = -((self.change[purse] - points) // rate)
        yield from pay(self.realm, cost, "recruits")
        self.change[purse] += cost * rate - points
        return cost
