"""Which step is open, and how it is played."""

from collections.abc import Iterator

from rules.kernel.dice import Dice
from rules.kernel.events import Event
from rules.kernel.ruleset import Sheets, Step
from rules.skirmish.deployment import Deployment
from rules.skirmish.reasons import verdict
from rules.skirmish.setup import next_battle, open_turn, start_battle
from rules.skirmish.state import State
from rules.skirmish.texts import _, lazy
from rules.skirmish.turn import Turn
from rules.skirmish.victory import end_of_battle, end_of_round

STEP_NAMES = {
    "setup": lazy("in the first set-up"),
    "refit": lazy("between two battles of a campaign"),
    "turn": lazy("on your turn, once the set-up is over"),
}


def step(state: State) -> Step:
    battle, is_campaign = state.battle, state.rules.mode == "campaign"
    if outcome := state.outcome:
        return Step("end", "over", _("Game over"), (), winners=outcome.winners, ending=outcome.ending)
    if state.stage == "setup":
        label = _("Battle {battle}, set-up", battle=battle) if is_campaign else _("Set-up")
        return Step(f"battle {battle} set-up", "setup" if battle == 1 else "refit", label, tuple(state.sides))
    name = state.sides[state.active].name
    if is_campaign:
        label = _("Battle {battle}, round {round}, {side} to play", battle=battle, round=state.round, side=name)
    else:
        label = _("Round {round}, {side} to play", round=state.round, side=name)
    return Step(f"battle {battle} round {state.round} {state.active}", "turn", label, (state.active,))


def resolve(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    open_step = step(state)
    for id, side in state.sides.items():
        sheet = []
        for order in sheets.get(id, ()):
            if id in open_step.awaits and order.declaration.is_open(open_step.kind):
                sheet.append(order)
            else:
                yield verdict(id, order, "not_your_turn")
        if state.stage == "setup":
            deployment = Deployment(state, side)
            for order in deployment.in_order(sheet):
                yield from deployment.carry_out(order)
            yield from deployment.complete(sheet)
        else:
            turn = Turn(state, side, dice)
            for order in sheet:
                yield from turn.carry_out(order)
    yield from start_battle(state, dice) if state.stage == "setup" else _pass_on(state, dice)


def _pass_on(state: State, dice: Dice) -> Iterator[Event]:
    other = state.enemy(state.active)
    # A side with nothing left on the table has no turn to take.
    if other.id != state.first and other.units:
        yield from open_turn(state, state.round, other)
    elif not (ended := end_of_round(state)):
        yield from open_turn(state, state.round + 1, other)
    else:
        yield ended
        yield from [over] if (over := end_of_battle(state)) else next_battle(state, dice)
