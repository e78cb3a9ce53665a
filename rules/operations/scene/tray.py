"""Below the map, the choices and cards that the viewer can play now, so that a tap gives their orders."""

from collections.abc import Iterator

from rules.kernel.scene import Box, Lettering, Line, Pen, Stroke, Symbol, Token
from rules.kernel.shapes import INK, WHITE, box, flat, inked
from rules.operations import effect_words
from rules.operations.scene.counters import GOLD
from rules.operations.texts import say
from rules.operations.view import View

WIDTH, HEIGHT = 5.7, 1.35  # of a card's place


def _card(id: str, colour: str) -> Symbol:
    shapes = inked(box(-274, -57, 274, 57, 14), colour), flat(box(-262, -45, -248, 45, 5), "owner")
    return Symbol(id, shapes, Lettering((12, 0), 54, 490, INK))


CARD, CHOICE = _card("card", WHITE), _card("choice", GOLD)
_SHELF = Pen("shelf", (Stroke("#232c38", 0.01),))


def tray(view: View, above: Box) -> tuple[list[Token], list[Line]]:
    """The line is unseen: it makes the picture tall enough."""
    held = list(_held(view))
    columns = max(1, int(above.width / WIDTH))
    left, top = above.left + (above.width - (columns - 1) * WIDTH) / 2, above.top + above.height + 0.2
    tokens = []
    for place, (id, symbol, name, text) in enumerate(held):
        row, column = divmod(place, columns)
        at = round(left + column * WIDTH, 2), round(top + (row + 0.5) * HEIGHT, 2)
        tokens.append(Token(id, symbol, at, None, view.viewer, f"{id} {name}", details=(text,)))
    if not tokens:
        return [], []
    foot = tokens[-1].at[1] + HEIGHT / 2
    return tokens, [Line(((left - WIDTH / 2, foot), (left + WIDTH / 2, foot)), _SHELF)]


def _held(view: View) -> Iterator[tuple[str, Symbol, str, str]]:
    if not (view.own and view.is_to_play):
        return
    for id, key in view.own.choices.items():
        yield id, CHOICE, say(view.incidents[key].name), say(view.incidents[key].text)
    for id, key in view.own.hand.items():
        card = view.world.cards[key]
        yield id, CARD, say(card.name), effect_words.card_text(view, card, view.viewer)
