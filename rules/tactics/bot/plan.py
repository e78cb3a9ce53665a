"""A sheet in the making, and the board as its lines so far will leave it."""

import random
from collections.abc import Callable, Iterable
from functools import cached_property

from msgspec.structs import replace

from rules.boards.squares import Cell
from rules.tactics import movement
from rules.tactics.fire import best_shot, ranges
from rules.tactics.state import Unit
from rules.tactics.tables import FULL_HP, Domain
from rules.tactics.view import View


def worth(unit: Unit) -> float:
    """Of one HP. Infantry is worth more than it costs, since it captures and factories are few."""
    return (unit.kind.cost + 2 * (unit.kind.class_ == "infantry")) / FULL_HP


class Plan:
    def __init__(self, view: View, rng: random.Random) -> None:
        self.view, self.rng, self.side, self.ground = view, rng, view.viewer, view.ground
        self.units = {id: replace(unit) for id, unit in view.units.items()}
        self.enemies = {enemy.cell: enemy for enemy in view.enemies()}  # with the HP that our shots should leave them
        # Every move comes before every shot, so even an enemy that is about to die is in the way.
        self.taken = {*self.enemies, *(unit.cell for unit in self.units.values())}
        self.in_sight = set(view.in_sight)
        self.wanted = [cell for cell, building in view.buildings.items() if building.owner != self.side]
        self.claimed: set[Cell] = set()  # the buildings that a unit is taking, or is on its way to take
        self._lines: list[str] = []
        self._done: set[str] = set()
        self._reach: dict[str, list[Cell]] = {}
        self._harm: dict[tuple[Cell, str, bool, int], float] = {}

    def text(self) -> str:
        return "\n".join(self._lines)

    def write(self, *words: str) -> None:
        self._lines.append(" ".join(words))

    def idle(self) -> list[Unit]:
        """The units on the map that have no order yet."""
        return [unit for unit in self.units.values() if not unit.aboard and unit.id not in self._done]

    def finish(self, unit: Unit) -> None:
        self._done.add(unit.id)

    def reach(self, unit: Unit) -> list[Cell]:
        """With the cells where a friend stands."""
        if unit.id not in self._reach:
            self._reach[unit.id] = list(movement.reach(self.view, unit, self.enemies))
        return self._reach[unit.id]

    def stops(self, unit: Unit) -> list[Cell]:
        """Where it can end its move."""
        return [cell for cell in self.reach(unit) if cell == unit.cell or cell not in self.taken]

    def move(self, unit: Unit, cell: Cell) -> None:
        if cell != unit.cell:
            self.write("MOVE", unit.id, cell)
            self.taken.remove(unit.cell)
            self.taken.add(cell)
            unit.cell = cell
        self.finish(unit)

    def best(self, cells: Iterable[Cell], merit: Callable[[Cell], float]) -> Cell:
        """Near ties go by lot, so that a player cannot learn the bot by heart."""
        return max(cells, key=lambda cell: merit(cell) + self.rng.random() / 10)

    def passengers(self, transport: Unit) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.aboard == transport.id]

    def owns(self, cell: Cell) -> bool:
        return cell in self.view.buildings and self.view.buildings[cell].owner == self.side

    def bases(self, domain: Domain) -> list[Cell]:
        return [cell for cell in self.view.buildings if self.owns(cell) and self.ground[cell].repairs == domain]

    @cached_property
    def hq(self) -> Cell | None:
        return next((cell for cell in self.bases("land") if self.ground[cell].name == "hq"), None)

    @cached_property
    def enemy_hqs(self) -> list[Cell]:
        return [cell for cell in self.wanted if self.ground[cell].name == "hq" and self.view.buildings[cell].owner]

    @cached_property
    def known_enemies(self) -> list[Unit]:
        """Those in sight, and those lost from sight so lately that they cannot be far."""
        lately = {
            seen.cell: Unit(side=seen.side, id=label, type=seen.type, cell=seen.cell, ammo=1, is_dived=seen.is_dived)
            for label, seen in self.view.lost.items()
            if (seen.lost_in or 0) >= self.view.round - 1 and seen.cell not in self.in_sight
        }
        return list((lately | self.enemies).values())

    @cached_property
    def _threats(self) -> dict[Cell, list[Unit]]:
        """The enemies that could fire on each cell in their next turn."""
        board, threats = self.ground.board, dict[Cell, list[Unit]]()
        for enemy in self.known_enemies:
            if enemy.kind.is_indirect:
                span = ranges(self.view, enemy)
                cells = board.within(enemy.cell, span[-1]) - board.within(enemy.cell, span[0] - 1)
            elif enemy.kind.is_armed:
                cells = frozenset().union(*(board.within(cell, 1) for cell in movement.reach(self.view, enemy, ())))
            else:
                continue
            for cell in cells:
                threats.setdefault(cell, []).append(enemy)
        return threats

    def danger(self, unit: Unit, cell: Cell) -> float:
        """The worth that it would lose there if every enemy that could fired on it."""
        lost, defence = 0.0, self.ground.cells[cell].defence
        for enemy in self._threats.get(cell, ()):
            key = enemy.cell, unit.type, unit.is_dived, defence
            if key not in self._harm:
                shot = best_shot(self.view, enemy, replace(unit, cell=cell))
                self._harm[key] = shot.number / 10 if shot else 0
            lost += self._harm[key] * enemy.hp
        return min(lost, unit.hp) * worth(unit)

    def hindrance(self, unit: Unit, cell: Cell) -> float:
        """What it costs the side to have the unit stand on a factory, or on a building that infantry could take."""
        if cell not in self.view.buildings:
            return 0
        if self.owns(cell):
            return 3 if self.ground[cell].builds and self.view.rules.mode == "conquest" else 0
        return 0 if unit.kind.class_ == "infantry" else 6 if cell in self.enemy_hqs else 1.5
