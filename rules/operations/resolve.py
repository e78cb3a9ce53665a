"""Which half-turn is open, and how it is played."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.kernel.dice import Dice
from rules.kernel.events import EVERYONE, Event
from rules.kernel.ruleset import Sheets, Step
from rules.operations.air import fly, take_cover
from rules.operations.attacks import fight_on_land
from rules.operations.cards import choose, play_cards, refill
from rules.operations.control import lift_sieges
from rules.operations.effects import Occasion, holds
from rules.operations.events import TurnOpened
from rules.operations.incidents import trigger
from rules.operations.movement import march, sail
from rules.operations.naval import disembark, embark, fight_at_sea
from rules.operations.reasons import REASONS
from rules.operations.sight import look
from rules.operations.state import State
from rules.operations.tables import Phase
from rules.operations.texts import _, say
from rules.operations.turn import Turn
from rules.operations.upkeep import check_supply, entrench, reinforce, replace_losses, set_policies
from rules.operations.victory import ended

Part = Callable[[Turn], Iterator[Event]]


def relieve(turn: Turn) -> Iterator[Event]:
    return lift_sieges(turn.state)


def sudden_death(turn: Turn) -> Iterator[Event]:
    conditions = turn.state.world.camps[turn.seat].sudden_death
    if any(holds(turn.state, [condition], Occasion(turn.seat)) for condition in conditions):
        yield ended(turn.state, "sudden_death", turn.seat)


# Each part with the phase that it belongs to. One with none is played every turn.
SEQUENCE: tuple[tuple[Phase | None, Part], ...] = (
    (None, set_policies),
    ("cards", choose),
    ("cards", partial(play_cards, phase="cards")),
    ("reinforcements", partial(play_cards, phase="reinforcements")),
    ("reinforcements", reinforce),
    ("supply", check_supply),
    (None, partial(play_cards, phase="movement")),
    ("air", fly),
    ("naval", embark),
    ("naval", sail),
    ("naval_combat", fight_at_sea),
    ("naval", disembark),
    ("movement", march),
    (None, fight_on_land),
    (None, relieve),
    ("replacements", replace_losses),
    ("cover", take_cover),
    ("victory", sudden_death),
    (None, entrench),
    (None, partial(play_cards, phase="end")),
)


def step(state: State) -> Step:
    if outcome := state.outcome:
        return Step("end", "over", _("Game over"), (), winners=outcome.winners, ending=outcome.ending)
    label = _("Game turn {turn}, {side} to play", turn=state.turn, side=say(state.world.camps[state.active].name))
    return Step(f"turn {state.turn} {state.active}", "turn", label, (state.active,))


def play(turn: Turn, instead: dict[Part, Part | None] | None = None) -> Iterator[Event]:
    """A rehearsal has parts of its own `instead` of those that need dice."""
    for phase, usual in SEQUENCE:
        part = (instead or {}).get(usual, usual)
        if part and not turn.state.outcome and (phase is None or turn.state.world.plays(phase, turn.state.turn)):
            yield from part(turn)


def resolve(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    turn = Turn(state, sheets.get(state.active, ()), dice)
    yield from play(turn)
    for order in turn.sheet:
        yield turn.verdicts(order)[0]
    for order in sheets.get(turn.enemy, ()):
        yield REASONS.verdict(turn.enemy, order, "not_your_turn")
    if not state.outcome and state.half >= 2 * state.world.frame.turns:
        yield from _close(state, dice)
    if not state.outcome:
        yield from refill(state, turn.seat, dice)
        yield from open_half_turn(state, dice)
    else:
        yield from look(state)


def _close(state: State, dice: Dice) -> Iterator[Event]:
    """Events are tested once more, or those that reward a deed would miss the second side's last."""
    yield from trigger(state, "", dice)
    if not state.outcome:
        yield from lift_sieges(state)
        yield ended(state, "points")


def open_half_turn(state: State, dice: Dice) -> Iterator[Event]:
    side = state.enemy_of(state.active) if state.active else state.world.frame.first
    yield TurnOpened(audience=EVERYONE, turn=state.half // 2 + 1, half=state.half + 1, side=side)
    yield from trigger(state, side, dice)
    if not state.outcome:
        yield from lift_sieges(state)  # a card or an event may have killed the last besieger
    yield from look(state)
