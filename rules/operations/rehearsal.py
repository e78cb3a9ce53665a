"""A sheet played on what its writer knows, with every attack supposed to win and every shot at it to miss."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from msgspec.structs import replace

from rules.kernel.dice import Dice, Die
from rules.kernel.events import Event, Verdict
from rules.kernel.verbs import Order
from rules.operations.attacks import Plans, exploit_plans, fight_on_land
from rules.operations.cards import battle_cards, hold_battle_cards
from rules.operations.control import occupy
from rules.operations.events import UnitLost, about
from rules.operations.movement import advance
from rules.operations.naval import fight_at_sea
from rules.operations.resolve import play, sudden_death
from rules.operations.routes import Route, land_neighbours
from rules.operations.siege import sally, storming_parties
from rules.operations.state import State, Unit
from rules.operations.supply import network
from rules.operations.turn import Group, Turn
from rules.operations.view import View, imagine
from rules.operations.world import RegionId


class _Misses(Dice):
    def _fall(self, die: Die, rule: str, nth: int) -> tuple[int, ...]:
        return (min(9, die.sides),) * die.count


@dataclass
class Rehearsal:
    state: State  # as the half-turn ends
    verdicts: dict[Order, Verdict] = field(default_factory=dict)
    details: dict[Order, list[Verdict]] = field(default_factory=dict)  # for each way that an order's units fare
    routes: dict[str, Route] = field(default_factory=dict)  # by unit, flights included
    exploits: dict[str, Route] = field(default_factory=dict)  # from the battle on
    supply: dict[RegionId, int] = field(default_factory=dict)  # at the side's next check
    overrun: list[Unit] = field(default_factory=list)  # those that meet the enemy with no combat unit
    breaks_through: bool = False  # whether every attack is also supposed to rout the defender

    def foresee(self, turn: Turn) -> Iterator[Event]:
        hold_battle_cards(turn)
        yield from sally(turn)
        self._foresee_breakthroughs(turn, plans := exploit_plans(turn))
        yield from self._win(turn)
        if self.breaks_through:
            yield from self._break_through(turn, plans)
        for party in storming_parties(turn):
            yield from battle_cards(turn, party[0].region, [], {})

    def _win(self, turn: Turn) -> Iterator[Event]:
        state = turn.state
        for region in list(turn.attacks):
            turn.busy |= turn.attacks.pop(region).keys()
            if region not in state.held_by(turn.seat):
                self.overrun += state.units_in(turn.seat, region)
                continue
            yield from battle_cards(turn, region, [], {})
            for unit in state.units_in(turn.enemy, region):
                yield UnitLost(**about(unit), region=region, cause="battle")
            yield from occupy(state, turn.seat, region)

    def _break_through(self, turn: Turn, plans: Plans) -> Iterator[Event]:
        for step in range(1 + turn.defaults.expert_steps):
            groups: dict[Route, Group] = {}
            for id, route in self.exploits.items():
                unit, leg = turn.side.units.get(id), route[step : step + 2]
                if unit and len(leg) == 2 and unit.region == leg[0]:
                    groups.setdefault(leg, Group()).add(plans[id], unit)
            for leg, group in groups.items():
                if any(turn.state.kind(unit).holds_ground for unit in group.units):
                    yield from advance(turn, group, leg, "exploit")
                    yield from self._win(turn)

    def _foresee_breakthroughs(self, turn: Turn, plans: Plans) -> None:
        state = turn.state
        experts = {unit.region for id in plans if "expert" in state.kind(unit := turn.side.units[id]).traits}
        for id, order in plans.items():
            unit = turn.side.units[id]
            route, steps = (unit.region, *order.all("route")), 1 + turn.defaults.expert_steps * (unit.region in experts)
            if gap := next((pair for pair in pairwise(route) if pair[1] not in land_neighbours(state, pair[0])), None):
                turn.note(order, "not_adjacent", unit, region=gap[0], goal=gap[1])
            else:
                self.exploits[id] = route[: steps + 1]
                turn.note(order, "may_exploit", unit, route=" ".join(self.exploits[id]))


def rehearse(view: View, sheet: Sequence[Order], *, breaks_through: bool = False) -> Rehearsal:
    """For the side whose half-turn it is."""
    rehearsal = Rehearsal(state := imagine(view), breaks_through=breaks_through)
    turn = Turn(state, sheet, _Misses(b"", "rehearsal"))
    for event in play(turn, {fight_at_sea: None, fight_on_land: rehearsal.foresee, sudden_death: None}):
        event.apply(state)
    rehearsal.details = {order: turn.verdicts(order) for order in sheet}
    rehearsal.verdicts = {order: verdicts[0] for order, verdicts in rehearsal.details.items()}
    rehearsal.routes, rehearsal.supply = turn.routes, _next_supply(state)
    return rehearsal


def _next_supply(state: State) -> dict[RegionId, int]:
    """By then, a card that lengthens the range may have run out."""
    every = state.world.frame.phases.supply or 1
    return network(replace(state, half=state.half + 2 * (every - state.turn % every)), state.active)
