"""A sheet to fill in: a line for each stack, since a line for each unit would fill three screens."""

from collections.abc import Iterator

from rules.operations import words
from rules.operations.stacks import Stack, stacks
from rules.operations.state import Side
from rules.operations.texts import _, say
from rules.operations.verbs import MOVE, STRIKE
from rules.operations.view import View
from rules.operations.words import spelt

GAP = "..."


def template(view: View) -> list[str]:
    if not (view.own and view.is_to_play):
        return []
    return [*(line for stack in stacks(view) for line in _stack(view, stack)), *_cards(view, view.own)]


def _stack(view: View, stack: Stack) -> Iterator[str]:
    movers = [unit for unit in stack.units if view.world.types[unit.type].move]
    if not movers or stack.is_inside:
        return
    if stack.domain == "sea":
        # One by one, since in a port the region would stand for its troops.
        for unit in movers:
            yield f"# {words.type_name(view, unit.type)}, {words.region_name(view, stack.region)}"
            yield f"{MOVE.word} {unit.id} {GAP}"
        return
    region = spelt(view, f"ASSAULT {stack.region}").partition(" ")[2]  # in quotes, if it needs them
    yield f"# {' '.join(unit.id for unit in movers)}"
    yield f"{(STRIKE if stack.domain == 'air' else MOVE).word} {region} {GAP}"


def _cards(view: View, own: Side) -> Iterator[str]:
    """Behind a #, so that a template sent back as it is plays no card."""
    held = {id: view.world.cards[key] for id, key in own.hand.items() if id not in own.reactions}
    if held:
        yield "# " + _("To play a card, remove its #:")
    for id, card in held.items():
        if card.phase == "battle" and all(effect.stat == "defence" for effect in card.effects):
            line = spelt(view, f"REACT {id} ALL")
        else:
            line = spelt(view, f"PLAY {id}") + (f" {GAP}" if card.target != "none" or card.phase == "battle" else "")
        yield f"# {line} # {say(card.name)}"
