"""The public news, the same for every reader."""

from collections.abc import Iterator, Sequence

from rules.kernel.events import Event
from rules.kernel.languages import all_of
from rules.kernel.report import Grid, Item, News
from rules.tactics.events.game import GameEnded, GeneralChosen, PlayOrderSet, PowerUsed, SideEliminated, WeatherSet
from rules.tactics.names import POWER_WORDS
from rules.tactics.state import Outcome
from rules.tactics.texts import _, lazy
from rules.tactics.view import View
from rules.tactics.words import WEATHER_EFFECTS, WEATHER_NAMES, power, side_name

_FALLS = {
    "hq": lazy("{side} has lost its HQ and is out"),
    "rout": lazy("{side} has lost its last unit and is out"),
    "resigned": lazy("{side} has resigned"),
    "referee": lazy("The referee has removed {side}"),
}


def public_news(view: View, events: Sequence[Event]) -> Iterator[News]:
    for event in events:
        match event:
            case PlayOrderSet():
                yield News(_order_of_play(view, event))
            case GeneralChosen():
                text = _(
                    "The general of {side} is {power}.", side=side_name(view, event.side), power=power(event.power)
                )
                yield News(Item(text, rule="tactics.general.choice"))
            case WeatherSet():
                item = Item(WEATHER_EFFECTS[event.weather](), rolls=event.rolls, rule="tactics.weather.table")
                yield News(item) if event.weather == "clear" else News(item, 1, WEATHER_NAMES[event.weather]())
            case PowerUsed():
                side = side_name(view, event.side)
                text = _("{side} used {power}", side=side, power=power(event.power))
                headline = _("{side} used {power}", side=side, power=POWER_WORDS[event.power])
                yield News(Item(f"{text}.", tone="warning", rule="tactics.general.powers"), 4, headline)
            case SideEliminated():
                text = _FALLS[event.cause](side=side_name(view, event.side))
                rule = "tactics.victory.hq" if event.cause == "hq" else "tactics.victory.rout"
                yield News(Item(f"{text}.", tone="warning", rule=rule), 8, text)
            case GameEnded():
                rule = "" if len(event.outcome.scores) == 1 else "tactics.victory.limit"
                yield News(Item(f"{result(view, event.outcome)}.", rule=rule))


def _order_of_play(view: View, event: PlayOrderSet) -> Item:
    def rolled(side: str) -> str:
        faces = ", ".join(map(str, event.faces.get(side, ())))
        return f"{side_name(view, side)} ({faces})" if faces else side_name(view, side)

    order = ", ".join(map(rolled, event.order))
    text = (
        _("Order of play, with each side's D10: {order}.", order=order)
        if event.faces
        else _("Order of play: {order}.", order=order)
    )
    return Item(text, rule="tactics.setup.players")


def result(view: View, outcome: Outcome) -> str:
    if not outcome.winners:
        return _("The game is a draw")
    winners = all_of(side_name(view, side) for side in outcome.winners)
    return _("{side} wins", side=winners) if len(outcome.scores) == 1 else _("{side} wins on points", side=winners)


def scores(view: View, outcome: Outcome) -> Grid:
    ranked = sorted(outcome.scores.items(), key=lambda pair: -pair[1])
    rows = tuple(
        (side_name(view, side), _("{units}.{tenths}", units=score // 10, tenths=score % 10)) for side, score in ranked
    )
    return Grid((_("Side"), _("Score")), rows)
