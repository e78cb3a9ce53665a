"""A turn: the orders, seven days of marches, battles and meals, then the sieges and those who come back."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rules.boards.hexes import Hex
from rules.kernel.dice import Dice
from rules.kernel.events import EVERYONE, Event
from rules.kernel.ruleset import Sheets
from rules.kernel.verbs import Order
from rules.warmachine.game import contact, victory
from rules.warmachine.game.battles import disband_remnants, fight
from rules.warmachine.game.contact import Clash
from rules.warmachine.game.events.armies import Marched, MarchTallied, PoliciesSet, about
from rules.warmachine.game.events.war import WeekBegan, WeekEnded
from rules.warmachine.game.food import evening
from rules.warmachine.game.marching import March
from rules.warmachine.game.reasons import verdict
from rules.warmachine.game.retreat import returns
from rules.warmachine.game.sieges import proclaim, review_towns, week_of_siege
from rules.warmachine.game.state import Army, ArmyKey, State
from rules.warmachine.game.tables import DAYS
from rules.warmachine.game.verbs import ASSAULT, MOVE, with_policy


def resolve(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    week, towns = _Week(state, dice), dict(state.towns)
    yield WeekBegan(audience=EVERYONE, turn=state.turn)
    yield from week.take_orders(sheets)
    for day in range(1, DAYS + 1):
        if not state.ending:
            yield from week.play(day)
    yield from week.close_orders()
    if not state.ending:
        yield from week_of_siege(state, dice)
        yield from disband_remnants(state, DAYS)
        yield from review_towns(state, DAYS)
        yield from victory.last_army(state)
    yield from proclaim(state, towns)
    if not state.ending:
        yield from returns(state, dice)
        is_last = state.turn >= state.terms.turns
        yield from victory.last_week(state) if is_last else [WeekEnded(audience=EVERYONE, turn=state.turn)]


@dataclass
class _Week:
    """The orders that are still being carried out. Each leaves with its verdict."""

    state: State
    dice: Dice
    moves: dict[ArmyKey, Order] = field(default_factory=dict)
    marches: dict[ArmyKey, March] = field(default_factory=dict)
    assaults: dict[ArmyKey, Order] = field(default_factory=dict)
    fought_today: set[ArmyKey] = field(default_factory=set)

    def take_orders(self, sheets: Sheets) -> Iterator[Event]:
        for seat, side in self.state.sides.items():
            last = {order.slot: order for order in sheets.get(seat, ())}
            for order in sheets.get(seat, ()):
                if last[order.slot] is not order:
                    yield verdict(seat, order, "replaced")
                elif not (army := side.armies.get(order["army"])):
                    yield verdict(seat, order, "no_army")
                elif order.declaration is MOVE:
                    yield from self._plan(army, order)
                elif order.declaration is ASSAULT:
                    self.assaults[army.key] = order
                else:
                    if (policies := with_policy(army.policies, order)) != army.policies:
                        yield PoliciesSet(**about(army), policies=policies)
                    yield verdict(seat, order, "policy_set")

    def play(self, day: int) -> Iterator[Event]:
        state = self.state
        self.fought_today.clear()
        if day == 1:
            yield from self._settle(contact.sallies(state, self.marches), day)
        for key, march in self.marches.items():
            march.set_out(state.find(*key))
        # A swift army covers several hexes a day, so everyone takes one step at a time, together.
        while not state.ending and (steps := self._next_steps()):
            yield from self._advance(steps, day)
        if day == DAYS and not state.ending:
            yield from self._storm()
        for army in () if state.ending else state.armies():
            yield from evening(state, army, day, army.key in self.fought_today, self.dice)

    def close_orders(self) -> Iterator[Event]:
        for army in self.state.armies():
            march = self.marches.get(army.key, March([], 0))
            if (army.tally, army.heading) != (march.tally, tuple(march.route)):
                yield MarchTallied(**about(army), tally=march.tally, heading=tuple(march.route))
        for key, march in list(self.marches.items()):
            army = self.state.find(*key)
            is_stuck = army.fatigue == "E" or not (march.tally or army.track)
            code = "war_over" if self.state.ending else "exhausted" if is_stuck else "under_way"
            yield self._halt(key, code, hex=army.hex, goal=march.route[-1], left=len(march.route))
        for (seat, _id), order in self.assaults.items():
            yield verdict(seat, order, "war_over")

    def _plan(self, army: Army, order: Order) -> Iterator[Event]:
        route = self.state.country.route(army.hex, order.all("route"))
        if route:
            self.moves[army.key], self.marches[army.key] = order, March(route, army.tally)
        else:
            yield verdict(army.seat, order, "no_route" if route is None else "already_there", hex=army.hex)

    def _halt(self, key: ArmyKey, code: str, **facts: str | int) -> Event:
        del self.marches[key]
        return verdict(key[0], self.moves.pop(key), code, **facts)

    def _next_steps(self) -> dict[ArmyKey, Hex]:
        country, find = self.state.country, self.state.find
        return {key: to for key, march in self.marches.items() if (to := march.next_hex(country, find(*key).hex))}

    def _advance(self, steps: dict[ArmyKey, Hex], day: int) -> Iterator[Event]:
        state, held = self.state, contact.held_back(self.state, steps, day, self.dice)
        came_from = {key: state.find(*key).hex for key in steps if key not in held}
        for key, start in came_from.items():
            yield Marched(
                **about(state.find(*key)), day=day, start=start, to=self.marches[key].step(state.country, start)
            )
        for key in came_from:
            if not self.marches[key].route:
                yield self._halt(key, "arrived", hex=steps[key], day=day)
            elif state.armies_at(steps[key], state.enemy(key[0])):
                yield self._halt(key, "met_enemy", hex=steps[key], day=day)
        yield from self._settle(contact.meetings(state, came_from, self.marches, day, self.dice), day)

    def _storm(self) -> Iterator[Event]:
        parties: dict[Hex, list[Army]] = {}
        for (seat, id), order in self.assaults.items():
            army = self.state.sides[seat].armies.get(id)
            town = self.state.towns.get(army.hex) if army else None
            if army is None:
                yield verdict(seat, order, "no_army")
            elif town is None or town.siege is None or town.owner == seat:
                yield verdict(seat, order, "no_siege", hex=army.hex)
            elif army.fatigue == "E":
                yield verdict(seat, order, "exhausted", hex=army.hex)
            else:
                parties.setdefault(army.hex, []).append(army)
                yield verdict(seat, order, "assaulted", hex=army.hex)
        self.assaults.clear()
        yield from self._settle((contact.assault(self.state, parties[hex], DAYS) for hex in sorted(parties)), DAYS)

    def _settle(self, clashes: Iterable[Clash], day: int) -> Iterator[Event]:
        """Battles at the same moment are fought in an order drawn by lot, since one retreat may block another."""
        state, drawn = self.state, self.dice.about(f"day {day}").shuffle(list(clashes), contact.RULE)
        for clash in drawn:
            self.fought_today |= clash.armies
            for key in sorted(clash.armies & self.marches.keys()):
                yield self._halt(key, "met_enemy", hex=clash.hex, day=day)
            yield from fight(state, clash, self.dice)
        yield from review_towns(state, day, [clash.hex for clash in drawn])
        for army in [state.find(*key) for key in self.marches]:
            if (town := state.towns.get(army.hex)) and town.holds(army):
                yield self._halt(army.key, "besieged", hex=army.hex)
        yield from victory.last_army(state)
