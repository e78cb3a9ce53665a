"""A sheet while it is being thought out, and what the side wants of this half-turn."""

import random
from collections.abc import Iterable

from rules.boards.regions import cheapest, distances
from rules.operations.bot.intelligence import Intelligence
from rules.operations.bot.odds import total
from rules.operations.bot.stakes import Stakes
from rules.operations.routes import steps
from rules.operations.state import Unit
from rules.operations.tables import POINT, Domain, Phase
from rules.operations.view import View, imagine
from rules.operations.world import RegionId

HEAD_START = 3  # movement points by which the best goal seems nearer than the worst


class Plan:
    def __init__(self, view: View, rng: random.Random, *, may_attack: bool = True) -> None:
        self.view, self.rng, self.may_attack = view, rng, may_attack
        self.state = state = imagine(view)
        self.seat, self.enemy = view.viewer, state.enemy_of(view.viewer)
        self.side, self.world, self.rules = state.sides[self.seat], state.world, state.world.defaults
        self.stakes = Stakes(state, self.seat)
        self.intelligence = Intelligence(view, self.stakes)
        self.intelligence.survey(state.held_by(self.seat))
        self.lines: list[str] = []
        self.busy: set[str] = set()  # ships, their cargo and aircraft that have their order
        self.attacks: dict[RegionId, list[Unit]] = {}  # the weightiest first
        self.posts: dict[RegionId, list[Unit]] = {}  # where the land units should end up
        self.sorties: dict[RegionId, list[Unit]] = {}  # the bombers sent there
        self.rebased: set[str] = set()
        self.cards: list[str] = []  # played
        self._flights: dict[RegionId, dict[RegionId, int]] = {}
        self.is_pressing = may_attack and self._must_press()
        self.goals = self._objectives() if self.is_pressing else self._weak_points() or self._objectives()

    def order(self, *words: object) -> None:
        self.lines.append(" ".join(map(str, words)).strip())

    def plays(self, phase: Phase) -> bool:
        return self.world.plays(phase, self.state.turn)

    def free(self, domain: Domain) -> list[Unit]:
        units = self.side.units.values()
        return [unit for unit in units if self.state.kind(unit).domain == domain and unit.id not in self.busy]

    def flight(self, base: RegionId, region: RegionId) -> int:
        if base not in self._flights:
            self._flights[base] = distances([base], self.state.links.__getitem__)
        return self._flights[base].get(region, len(self.state.links))

    def danger(self, region: RegionId) -> float:
        threat = self.intelligence.threat(region, self.attacks) if region in self.state.owners else None
        return self.stakes.prize(region) * threat.likelihood * threat.force.units**0.5 if threat else 0

    def remoteness(self) -> dict[RegionId, float]:
        """From the nearest goal, in movement points over land. Regions that lead to none are left out."""
        best = max(self.goals.values(), default=1)

        def onwards(id: RegionId) -> Iterable[tuple[RegionId, int]]:
            if id:
                return steps(self.state, self.enemy, "land", id)
            return [(goal, int(HEAD_START * POINT * (1 - worth / best))) for goal, worth in self.goals.items()]

        return {id: cost / POINT for id, (cost, _route) in cheapest("", onwards).items() if id}

    def _must_press(self) -> bool:
        """A side attacks while it has no safe lead, or if it is much the stronger."""
        own = sum(unit.hp for unit in self.free("land") if self.state.kind(unit).holds_ground)
        enemy = total(stack for id, stack in self.intelligence.stacks.items() if id in self.state.owners).hp
        return self.stakes.lead <= self.stakes.usual * self.stakes.future / 2 or own > 2 * enemy > 0

    def _objectives(self) -> dict[RegionId, float]:
        state, stakes = self.state, self.stakes
        prizes = {id: points for id, points in stakes.points.items() if points and state.holder(id) != self.seat}
        goals = {id: min(points, 1.5 * stakes.usual) * self.rng.uniform(0.8, 1.2) for id, points in prizes.items()}
        return goals or {id: 1.0 for id in self.intelligence.stacks if id in state.owners}

    def _weak_points(self) -> dict[RegionId, float]:
        dangers = {id: self.danger(id) for id in self.state.owners if self.state.holder(id) == self.seat}
        worst = max(dangers.values(), default=0)
        return {id: danger for id, danger in dangers.items() if danger > worst / 3}
