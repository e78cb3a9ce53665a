"""A starting army: what a player lists, made up with default generals and troops, and dealt into forces."""

import heapq
from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from rules.empires.economy.verbs import is_wizard
from rules.empires.limits import CHEAPEST_CHARACTER, largest_force
from rules.empires.pieces import Category, Unit
from rules.empires.scenario import LORDS_FORCE, Scenario
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible

GENERAL_POINTS = 100
UNIT_MODELS = 30
MOST_UNITS = 100
TOP_LEVEL = 3
GEAR_POINTS, ARMY_POINTS_PER_GEAR = 25, 500
_SPLITS_TRIED = 4

Roster = list[Unit]  # one force's units, which have no ids yet


class Army:
    """Lines are taken in written order. After each, `forces` is a whole army within every limit."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.listed: Roster = []
        self.forces = self._split([])

    @property
    def left(self) -> int:
        return self.scenario.army_points - points_of(self.listed)

    def recruit(self, order: Order) -> None:
        unit = self._unit(order)
        if unit.points > self.left:
            raise Impossible("muster-points", cost=unit.points, left=self.left)
        if len(self.listed) == MOST_UNITS:
            raise Impossible("muster-units", count=MOST_UNITS)
        self.forces = self._split([*self.listed, unit])
        self.listed.append(unit)

    def _unit(self, order: Order) -> Unit:
        category, points, models = order["what"].lower(), order.number("points"), order.number("models")
        if order["terms"] or category not in ("character", "core", "special", "rare", "machine"):
            raise Impossible("muster-new-only")
        if points is None:
            raise Impossible("muster-price")
        unit = Unit(id="", category=cast(Category, category), points=points, name=order["name"])
        if unit.is_character:
            if points < CHEAPEST_CHARACTER:
                raise Impossible("too-cheap", points=CHEAPEST_CHARACTER)
            return self._character(order, unit)
        if self.scenario.lists == "free":
            raise Impossible("muster-free-lists")
        if order["wizard"] or order["level"]:
            raise Impossible("muster-not-character")
        models = 1 if models is None and unit.is_engine else models
        if not models or models > points:
            raise Impossible("muster-models")
        return replace(unit, models=models)

    def _character(self, order: Order, unit: Unit) -> Unit:
        level = order.number("level") or 1
        if order.number("models") not in (None, 1):
            raise Impossible("muster-one-model")
        if level != 1 and (level != TOP_LEVEL or _has_veteran(self.listed)):
            raise Impossible("muster-level")
        if self.scenario.variant == "grush" and unit.points % self.scenario.model_points:
            raise Impossible("muster-multiple", count=self.scenario.model_points)
        return replace(unit, level=level, wizard=is_wizard(order))

    def _split(self, listed: Roster) -> list[Roster]:
        scenario = self.scenario
        for count in scenario.force_counts[:_SPLITS_TRIED]:
            forces = _made_up(scenario, _dealt(scenario, _with_generals(scenario, listed, count), count))
            if all(_is_fit(scenario, force) for force in forces):
                return forces
        raise Impossible("muster-split", least=scenario.smallest_force, most=scenario.force_max)


def points_of(units: Sequence[Unit]) -> int:
    return sum(unit.points for unit in units)


def shares(total: int, hands: int) -> list[int]:
    return [total // hands + (n < total % hands) for n in range(hands)]


def siege_gear(scenario: Scenario, forces: int) -> list[Roster]:
    """Each force's share, where there is any."""
    lots = scenario.army_points // ARMY_POINTS_PER_GEAR if scenario.variant == "grush" else 0
    return [[Unit(id="", category="gear", points=n * GEAR_POINTS, models=n)] if n else [] for n in shares(lots, forces)]


def _has_veteran(units: Roster) -> bool:
    return any(unit.level == TOP_LEVEL for unit in units)


def _is_lords(force: Roster) -> bool:
    return any(unit.lord for unit in force)


def _with_generals(scenario: Scenario, listed: Roster, count: int) -> Roster:
    """One for each force, while points last. The first is the level 3 wizard, unless the level is taken."""
    units = list(listed)
    wanted = count - sum(unit.is_character for unit in units)
    for _general in range(min(wanted, (scenario.army_points - points_of(units)) // GENERAL_POINTS)):
        is_first = not _has_veteran(units)
        level = TOP_LEVEL if is_first else 1
        units.append(Unit(id="", category="character", points=GENERAL_POINTS, level=level, wizard=is_first))
    return units


def _dealt(scenario: Scenario, units: Roster, count: int) -> list[Roster]:
    """A general to each force, the best first; then the rest, largest first, each to the force that is neediest."""
    characters = sorted((unit for unit in units if unit.is_character), key=lambda unit: -unit.level)
    if scenario.lord and characters:
        characters[0] = replace(characters[0], lord=True)
    forces = [characters[n : n + 1] for n in range(count)]
    rest = [*characters[count:], *(unit for unit in units if not unit.is_character)]
    for unit in sorted(rest, key=lambda unit: -unit.points):
        min(forces, key=points_of).append(unit)
    return forces


def _made_up(scenario: Scenario, forces: list[Roster]) -> list[Roster]:
    """What is unspent buys core models: for the lord's force, then one at a time for whichever is smallest."""
    price = scenario.model_points
    models = [max(0, LORDS_FORCE - points_of(force)) // price if _is_lords(force) else 0 for force in forces]
    left = (scenario.army_points - sum(map(points_of, forces))) // price - sum(models)
    if left < 0:
        return forces
    queue = sorted((points_of(force), n) for n, force in enumerate(forces) if not _is_lords(force))
    for _model in range(left if queue else 0):
        points, n = queue[0]
        heapq.heapreplace(queue, (points + price, n))
        models[n] += 1
    return [[*force, *_core(scenario, count)] for force, count in zip(forces, models, strict=True)]


def _core(scenario: Scenario, models: int) -> Roster:
    units = min(1, models) if scenario.lists == "free" else -(-models // UNIT_MODELS)
    return [Unit(id="", category="core", points=n * scenario.model_points, models=n) for n in shares(models, units)]


def _is_fit(scenario: Scenario, force: Roster) -> bool:
    has_troops = not all(unit.is_character for unit in force)
    if _is_lords(force):
        return has_troops and points_of(force) == LORDS_FORCE
    return has_troops and scenario.smallest_force <= points_of(force) <= largest_force(scenario, force)
