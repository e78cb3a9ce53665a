"""What regions and units are worth, in victory points, from the scenario's own figures."""

from statistics import fmean

from rules.boards.regions import distances
from rules.kernel.seats import SeatId
from rules.operations.bot.odds import Force, force_of
from rules.operations.routes import land_neighbours
from rules.operations.state import State, Unit
from rules.operations.tables import UnitType
from rules.operations.world import RegionId

APPROACH = 0.3  # the share of a prize that each region next to it is worth, as a way in
# These are in usual prizes: what a region that scores is worth on average.
MIGHT = 1.0  # a unit of the line, with the whole war ahead
DEFEAT, TRIUMPH = 4, 2  # a sudden death: to lose by one weighs more than to win by one, as the points may do anyway


class Stakes:
    def __init__(self, state: State, seat: SeatId) -> None:
        self.state, self.seat = state, seat
        world = state.world
        self.turns_left = max(0, world.frame.turns - state.turn)
        self.future = self.turns_left / world.frame.turns  # what fighting strength is still good for
        self.lead = state.score(seat) - state.score(state.enemy_of(seat))
        # A region counts twice: what one side gains, the other loses.
        self.points = {id: 2.0 * world.regions[id].points for id in state.owners}
        scoring = [points for points in self.points.values() if points] or [4.0]
        self.usual = fmean(scoring)
        self.vital = self._vital()
        for id in self.vital:
            self.points[id] += self.usual * self.vital[id] * (DEFEAT if state.holder(id) == seat else TRIUMPH)
        self.ground = self._ground()

    def _vital(self) -> dict[RegionId, float]:
        """The regions that a sudden death turns on, each with its share in it."""
        conditions = (condition for camp in self.state.world.camps.values() for condition in camp.sudden_death)
        return {id: 1 / len(each.owns) for each in conditions for id in each.owns if id in self.points}

    def _ground(self) -> dict[RegionId, float]:
        """What a region is worth for the rest of the war, apart from its points."""
        state, ground = self.state, dict.fromkeys(self.points, 0.03 * self.usual)
        for id in ground:
            region = state.world.regions[id]
            ground[id] += self.usual * (bool(region.source) / 2 + 0.1 * len(region.structures))
            # Aircraft may be lost with their airfield.
            based = (unit for seat in state.sides for unit in state.units_in(seat, id, "air"))
            ground[id] += sum(map(self.of, based)) / 2
            if prize := min(self.points[id], 1.5 * self.usual):
                for near, steps in distances([id], lambda here: land_neighbours(state, here), 2).items():
                    ground[near] += prize * APPROACH ** max(steps, 1)
        return {id: worth * self.future**0.5 for id, worth in ground.items()}

    def prize(self, region: RegionId) -> float:
        return self.points[region] + self.ground[region]

    def worth(self, kind: UnitType, hp: int) -> float:
        kill = self.state.world.defaults.kill_points if kind.kind == "combat" else 0
        might = (max(kind.attack, kind.defence) + 1) * hp / 20 if kind.kind == "combat" else 0.5 + kind.combat_bonus
        return kill + 0.05 + MIGHT * self.usual * self.future * might

    def force(self, kind: UnitType, hp: int) -> Force:
        return force_of(kind, hp, self.worth(kind, hp), self.state.world.defaults)

    def of(self, unit: Unit) -> float:
        return self.worth(self.state.kind(unit), unit.hp)


def toll(force: Force, share: float) -> float:
    """What it costs to lose that share of a force's hp. Light losses kill nobody, and can be made good."""
    return force.worth * share * (0.35 + 0.65 * share)
