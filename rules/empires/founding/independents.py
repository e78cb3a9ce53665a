"""In Grush's variant, independent empires share out all the land that the realms leave."""

from collections.abc import Iterator

from rules.boards.hexes import Board, Hex
from rules.empires.events.lands import GarrisonMustered
from rules.empires.founding.events import IndependentsFounded
from rules.empires.founding.state import Empire
from rules.empires.founding.tables import GARRISONS
from rules.empires.state import State
from rules.kernel.dice import D6, Dice
from rules.kernel.events import EVERYONE, Event

RULE = "empires.grush.empires"


def found_independents(state: State, dice: Dice) -> Iterator[Event]:
    board = state.world.board
    unowned = [hex for hex, land in state.lands.items() if not land.owner]
    domains = [[hex] for hex in unowned if state.lands[hex].settlement == "city"]
    free = {hex for hex in unowned if state.lands[hex].settlement != "city"}
    growing = domains
    while growing:
        growing = [domain for domain in growing if _grow(board, domain, free, dice.about(domain[0]))]
    while free:
        domains.append([hex for hex, _steps in board.spread([min(free)], free.__contains__)])
        free.difference_update(domains[-1])
    peoples = [people.name for people in state.scenario.peoples] or [""]
    empires = (Empire(hexes=tuple(hexes), people=dice.about(hexes[0]).draw(peoples, RULE)) for hexes in domains)
    yield IndependentsFounded(audience=EVERYONE, empires=tuple(empires))
    for hex in unowned:
        if table := GARRISONS.get(state.lands[hex].settlement):
            yield GarrisonMustered(hex=hex, points=dice.about(hex).consult(table))


def _grow(board: Board, domain: list[Hex], free: set[Hex], dice: Dice) -> bool:
    """One roll for one empire. False once it has nowhere left to grow."""
    fringe = sorted({near for hex in domain for near in board.neighbours(hex) if near in free})
    if not fringe:
        return False
    if len(fringe) > D6.sides:
        fringe = [fringe.pop(dice.draw(range(len(fringe)), RULE)) for _face in D6.totals]
    if (face := dice.roll(D6, RULE)) <= len(fringe):
        domain.append(fringe[face - 1])
        free.remove(domain[-1])
    return True
