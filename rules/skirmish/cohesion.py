"""As a side's turn starts, its companies close their ranks."""

from collections.abc import Iterator
from itertools import combinations, product

from msgspec.structs import replace

from rules.boards.table import distance
from rules.kernel.events import Event
from rules.skirmish.events import RanksClosed, UnitsMerged, UnitSplit
from rules.skirmish.events.contacts import Fate
from rules.skirmish.events.units import about
from rules.skirmish.formation import Room, chains, close_up, routes_for
from rules.skirmish.sight import look
from rules.skirmish.state import Side, State
from rules.skirmish.tables import CLOSING, COHESION
from rules.skirmish.troops import Unit


def regroup(state: State, side: Side) -> Iterator[Event]:
    """Both sides then look, since the light may have changed and those who fired are hidden again."""
    for unit in side.afoot():
        if len(chains(unit.figures)) > 1:
            yield from _close_ranks(state, side, unit)
    merged: dict[str, Fate] = {}
    while pair := next(filter(lambda pair: _are_one(state, *pair), combinations(side.afoot(), 2)), None):
        yield UnitsMerged(**about(side, pair[0]), part=pair[1].id)
        merged[side.id + pair[1].id] = "merged"
    yield from look(state, gone=merged)


def _are_one(state: State, unit: Unit, other: Unit) -> bool:
    """Parts that joined across a wall could not march off together."""
    links = product(unit.figures, other.figures) if unit.company == other.company else ()
    return any(distance(*link) <= COHESION and routes_for(state.table, unit.kind).is_straight(*link) for link in links)


def _close_ranks(state: State, side: Side, unit: Unit) -> Iterator[Event]:
    figures, tried = list(unit.figures), set[int]()
    others, enemies = [friend for friend in side.afoot() if friend.id != unit.id], state.enemy(side.id).afoot()
    while True:
        company = chains(figures)[0]
        strays = [n for n, figure in enumerate(figures) if figure not in company and n not in tried]
        if not strays:
            break
        # The nearest goes first, and the others may find themselves linked through him.
        tried.add(n := min(strays, key=lambda n: min(distance(figures[n], at) for at in company)))
        bystanders = replace(unit, figures=tuple(at for at in figures if at not in company and at != figures[n]))
        room = Room(state.table, unit.kind, [*others, bystanders], enemies)
        figures[n] = close_up(room, company, figures[n], CLOSING) or figures[n]
    if tuple(figures) != unit.figures:
        yield RanksClosed(**about(side, unit), figures=tuple(figures))
    for chain in chains(figures)[1:]:
        part = replace(unit, id=side.next_id, figures=tuple(chain), split_from=unit.company)
        yield UnitSplit(**about(side, unit), part=part)
