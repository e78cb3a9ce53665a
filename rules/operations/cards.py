"""Playing cards, and answering events."""

from collections.abc import Iterator

from rules.kernel.dice import Dice
from rules.kernel.events import EVERYONE, Event
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Order
from rules.operations.effects import Occasion, draw, enact, holds
from rules.operations.events import CardDiscarded, CardPlayed, ChoiceMade, to
from rules.operations.scenario import Card, Target
from rules.operations.state import EVERYWHERE, Lasting, State
from rules.operations.turn import Turn
from rules.operations.world import RegionId, rank


def playable(turn: Turn, phase: str) -> Iterator[tuple[Order, Card]]:
    """The sheet's cards for that phase, less those that break a rule whatever happens."""
    for n, order in enumerate(turn.orders("PLAY")):
        card = turn.state.world.cards.get(turn.side.hand.get(order["card"], ""))
        if card is None:
            if not turn.is_noted(order):
                turn.note(order, "card_gone")
        elif card.phase != phase:
            continue
        elif n >= turn.defaults.cards_played:
            turn.note(order, "too_many_cards", most=turn.defaults.cards_played)
        elif phase == "battle" and order["target"].startswith("U"):
            turn.note(order, "needs_region")
        elif phase == "battle" or _is_aimed(turn, order, card.target):
            yield order, card


def _is_aimed(turn: Turn, order: Order, kind: Target) -> bool:
    target = order["target"]
    if kind == "region" and target not in turn.state.world.regions:
        turn.note(order, "needs_region")
    elif kind == "unit" and target not in turn.side.units:
        turn.note(order, "needs_unit" if target not in turn.starts else "card_target_gone")
    elif kind == "none" and target:
        turn.note(order, "needs_no_target")
    else:
        return True
    return False


def play_cards(turn: Turn, phase: str) -> Iterator[Event]:
    for order, card in playable(turn, phase):
        unit = turn.side.units.get(order["target"])
        occasion = Occasion(turn.seat, "card", card.id, "" if unit else order["target"], unit)
        if turn.state.outcome:
            return
        if holds(turn.state, card.when, occasion):
            turn.note(order, "played", card=card.id)
            yield from _play(turn.state, order["card"], card, occasion, turn.dice)
        else:
            turn.note(order, "conditions_unmet", card=card.id)


def _play(state: State, id: str, card: Card, occasion: Occasion, dice: Dice) -> Iterator[Event]:
    yield CardPlayed(audience=EVERYONE, side=occasion.seat, card=card.id, region=occasion.region)
    yield CardDiscarded(**to(occasion.seat), id=id, card=card.id, cause="played", for_good=card.once)
    yield from enact(state, card.effects, occasion, dice)


def hold_battle_cards(turn: Turn) -> None:
    """Until a battle takes them."""
    for order, card in playable(turn, "battle"):
        turn.note(order, "no_battle", card=card.id)


def battle_cards(turn: Turn, region: RegionId, effects: list[Lasting], played: dict[SeatId, str]) -> Iterator[Event]:
    """The attacker's card and the defender's. Adds to `effects` and `played`."""
    state, defender = turn.state, turn.state.sides[turn.enemy]
    for order, card in playable(turn, "battle"):
        occasion = Occasion(turn.seat, "card", card.id, region, battle=effects)
        if order["target"] not in ("", region):
            continue
        if turn.seat in played:
            turn.note(order, "one_card", card=card.id)
        elif holds(state, card.when, occasion):
            played[turn.seat] = card.id
            turn.note(order, "played", card=card.id)
            yield from _play(state, order["card"], card, occasion, turn.dice)
        else:
            turn.note(order, "conditions_unmet", card=card.id)
    # A card kept for this very region goes before one kept for any.
    for id in sorted(defender.reactions, key=lambda id: (defender.reactions[id] == EVERYWHERE, rank(id))):
        card = state.world.cards[defender.hand[id]]
        occasion = Occasion(defender.id, "card", card.id, region, battle=effects)
        if not state.outcome and defender.reactions[id] in (region, EVERYWHERE) and holds(state, card.when, occasion):
            played[defender.id] = card.id
            yield from _play(state, id, card, occasion, turn.dice)
            break


def choose(turn: Turn) -> Iterator[Event]:
    """Silence takes option 1, as does an answer that cannot stand."""
    orders = {order["choice"]: order for order in turn.orders("CHOOSE")}
    for id, name in list(turn.side.choices.items()):
        incident, order, number, target = turn.state.incidents[name], orders.get(id), 0, ""
        if order and (asked := order.number("option") or 1) > len(incident.options):
            turn.note(order, "no_option", most=len(incident.options))
        elif order and _is_aimed(turn, order, incident.options[asked - 1].target):
            number, target = asked, order["target"]
            turn.note(order, "chosen", option=number)
        yield ChoiceMade(**to(turn.seat), id=id, incident=name, option=number or 1, by_silence=not number)
        unit = turn.side.units.get(target)
        occasion = Occasion(turn.seat, "event", name, "" if unit else target, unit, incident.private)
        yield from enact(turn.state, incident.options[(number or 1) - 1].effects, occasion, turn.dice)


def refill(state: State, seat: SeatId, dice: Dice) -> Iterator[Event]:
    side, defaults = state.sides[seat], state.world.defaults
    yield from draw(state, seat, defaults.cards_drawn, dice)
    for id, card in list(side.hand.items())[: max(0, len(side.hand) - defaults.hand_limit)]:
        yield CardDiscarded(**to(seat), id=id, card=card, cause="excess")
