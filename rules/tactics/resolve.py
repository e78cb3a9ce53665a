"""Which step is open, and how it is played."""

from collections.abc import Iterator, Sequence

from rules.kernel.dice import Dice
from rules.kernel.events import Event, Verdict
from rules.kernel.ruleset import Sheets, Step
from rules.kernel.verbs import Order
from rules.tactics.combat import attack
from rules.tactics.events.units import UnitMoved
from rules.tactics.reasons import verdict
from rules.tactics.setup import deploy
from rules.tactics.sight import look
from rules.tactics.state import Side, State
from rules.tactics.texts import _, lazy
from rules.tactics.turn import Turn, aiming
from rules.tactics.turn.acting import advance_capture
from rules.tactics.upkeep import burn_fuel, open_next_turn

STEP_NAMES = {"setup": lazy("in the set-up"), "turn": lazy("on your turn, once the set-up is over")}


def step(state: State) -> Step:
    if outcome := state.outcome:
        return Step("end", "over", _("Game over"), (), winners=outcome.winners, ending=outcome.ending)
    if state.stage == "setup":
        return Step(
            "deployment", "setup", _("Set-up"), tuple(id for id, side in state.sides.items() if not side.is_out)
        )
    side = state.sides[state.active]
    label = _("Round {round}, {side} to play", round=state.round, side=side.name)
    return Step(f"round {state.round} {side.id}", "turn", label, () if side.is_out else (side.id,))


def resolve(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    awaited = step(state).awaits
    for id, side in state.sides.items():
        for order in () if id in awaited else sheets.get(id, ()):
            yield verdict(id, order, "side_out" if side.is_out else "not_your_turn")
    if state.stage == "setup":
        yield from deploy(state, sheets)
    elif awaited:
        yield from play(state, state.sides[state.active], sheets.get(state.active, ()), dice)
    yield from open_next_turn(state, dice)


def play(state: State, side: Side, sheet: Sequence[Order], dice: Dice) -> Iterator[Event]:
    turn = Turn(state, side)
    for order in turn.before_fire(sheet):
        yield from _watched(state, turn.carry_out(order))
    for unit in turn.idle_capturers(sheet):
        yield from _watched(state, advance_capture(turn, unit))
    for order in sheet:
        if order.verb == "FIRE":
            aim = aiming.aim(turn, order)
            yield from [aim] if isinstance(aim, Verdict) else attack(state, order, *aim, dice)
    if not state.outcome:
        yield from burn_fuel(state, side)


def _watched(state: State, events: Iterator[Event]) -> Iterator[Event]:
    """Every side looks again after an order."""
    moved = {}
    for event in events:
        if isinstance(event, UnitMoved) and not event.boards:
            moved[event.route[0]] = event.route[-1]
        yield event
    yield from look(state, moved)
