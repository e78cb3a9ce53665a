"""A sheet played on what its writer knows, with every attack supposed to win and every shot at it to miss."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from rules.kernel.dice import Dice, Die
from rules.kernel.events import Event, Verdict
from rules.kernel.verbs import Order
from rules.operations.attacks import exploit_plans, fight_on_land
from rules.operations.cards import battle_cards, hold_battle_cards
from rules.operations.control import occupy
from rules.operations.events import UnitLost, about
from rules.operations.naval import fight_at_sea
from rules.operations.resolve import play, sudden_death
from rules.operations.routes import Route, land_neighbours
from rules.operations.siege import sally, storming_parties
from rules.operations.state import State, Unit
from rules.operations.supply import network
from rules.operations.turn import Turn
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
    supply: dict[RegionId, int] = field(default_factory=dict)
    overrun: list[Unit] = field(default_factory=list)  # those that meet the enemy with no combat unit

    def foresee(self, turn: Turn) -> Iterator[Event]:
        state = turn.state
        hold_battle_cards(turn)
        yield from sally(turn)
        self._foresee_breakthroughs(turn)
        for region in list(turn.attacks):
            if region not in state.held_by(turn.seat):
                self.overrun += state.units_in(turn.seat, region)
                continue
            yield from battle_cards(turn, region, [], {})
            turn.busy |= turn.attacks[region].keys()
            for unit in state.units_in(turn.enemy, region):
                yield UnitLost(**about(unit), region=region, cause="battle")
            yield from occupy(state, turn.seat, region)
        for party in storming_parties(turn):
            yield from battle_cards(turn, party[0].region, [], {})

    def _foresee_breakthroughs(self, turn: Turn) -> None:
        state = turn.state
        plans = exploit_plans(turn)
        experts = {unit.region for id in plans if "expert" in state.kind(unit := turn.side.units[id]).traits}
        for id, order in plans.items():
            unit = turn.side.units[id]
            route, steps = (unit.region, *order.all("route")), 1 + turn.defaults.expert_steps * (unit.region in experts)
            if gap := next((pair for pair in pairwise(route) if pair[1] not in land_neighbours(state, pair[0])), None):
                turn.note(order, "not_adjacent", unit, region=gap[0], goal=gap[1])
            else:
                self.exploits[id] = route[: steps + 1]
                turn.note(order, "may_exploit", unit, route=" ".join(self.exploits[id]))


def rehearse(view: View, sheet: Sequence[Order]) -> Rehearsal:
    """For the side whose half-turn it is."""
    rehearsal = Rehearsal(state := imagine(view))
    turn = Turn(state, sheet, _Misses(b"", "rehearsal"))
    for event in play(turn, {fight_at_sea: None, fight_on_land: rehearsal.foresee, sudden_death: None}):
        event.apply(state)
    rehearsal.details = {order: turn.verdicts(order) for order in sheet}
    rehearsal.verdicts = {order: verdicts[0] for order, verdicts in rehearsal.details.items()}
    rehearsal.routes, rehearsal.supply = turn.routes, network(state, turn.seat)
    return rehearsal
