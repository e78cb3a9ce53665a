"""What each side sees, and the events that keep its knowledge up to date."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property

from msgspec.structs import replace

from rules.boards.squares import Cell, reading_order
from rules.kernel.events import Event
from rules.kernel.seats import SeatId
from rules.tactics.events.sightings import ContactChangedDepth, ContactLost, ContactMoved, ContactSighted, OwnerSeen
from rules.tactics.state import Contact, Field, Side, State, Unit, weather_for
from rules.tactics.tables import MOUNTAIN_VISION


def vision(field: Field, unit: Unit) -> int:
    steps = unit.kind.vision
    if unit.type in MOUNTAIN_VISION and field.ground[unit.cell].name == "mountain":
        steps = MOUNTAIN_VISION[unit.type]
    return max(1, steps - 1) if weather_for(field, unit.side) == "rain" else steps


class Sight:
    """What one side sees at one moment."""

    def __init__(self, state: State, side: SeatId) -> None:
        self._board = board = state.ground.board
        self._eyes = [unit for unit in state.sides[side].units.values() if not unit.aboard]
        self._watched: Collection[Cell] = state.ground.cells
        self._cover: Collection[Cell] = ()
        if state.rules.fog:
            ranges = (board.within(unit.cell, vision(state, unit)) for unit in self._eyes)
            self._watched, self._cover = set(state.owned(side)).union(*ranges), state.ground.cover

    @cached_property
    def _next_door(self) -> set[Cell]:
        return set[Cell]().union(*(self._board.within(unit.cell, 1) for unit in self._eyes))

    def shows_cell(self, cell: Cell) -> bool:
        return cell in self._watched and (cell not in self._cover or cell in self._next_door)

    def shows(self, unit: Unit) -> bool:
        if unit.aboard or unit.cell not in self._watched:
            return False
        is_hidden = unit.is_dived or (unit.cell in self._cover and unit.kind.domain != "air")
        return not is_hidden or unit.cell in self._next_door

    def cells(self) -> tuple[Cell, ...]:
        return tuple(filter(self.shows_cell, self._board))


def look(state: State, moved: Mapping[Cell, Cell] | None = None, destroyed: Collection[Cell] = ()) -> Iterator[Event]:
    """Brings every side's knowledge up to date. It must follow each change, with the cells that units left or died on.

    `moved` gives where each went, and leaves out one that boarded a transport.
    """
    for side in state.sides.values():
        sight = Sight(state, side.id)
        yield from _contacts(state, side, sight, moved or {}, destroyed)
        for cell, building in state.buildings.items():
            known = side.owners[cell]
            if known != building.owner and (known == side.id or sight.shows_cell(cell)):
                yield OwnerSeen(audience=(side.id,), viewer=side.id, cell=cell, owner=building.owner, was=known)


def _contacts(
    state: State, side: Side, sight: Sight, moved: Mapping[Cell, Cell], destroyed: Collection[Cell]
) -> Iterator[Event]:
    to, viewer = (side.id,), side.id
    seen = {unit.cell: unit for unit in state.on_map() if unit.side != viewer and sight.shows(unit)}
    for contact in list(side.contacts.values()):
        unit = seen.pop(moved.get(contact.cell, contact.cell), None)
        if unit is None:
            yield ContactLost(audience=to, viewer=viewer, contact=contact, is_destroyed=contact.cell in destroyed)
        elif unit.cell != contact.cell:
            yield ContactMoved(
                audience=to, viewer=viewer, contact=replace(contact, cell=unit.cell), origin=contact.cell
            )
        elif unit.is_dived != contact.is_dived:
            yield ContactChangedDepth(audience=to, viewer=viewer, contact=replace(contact, is_dived=unit.is_dived))
    for cell in sorted(seen, key=reading_order):
        yield ContactSighted(audience=to, viewer=viewer, contact=glimpse(seen[cell], f"X{side.contacts_made + 1}"))


def glimpse(unit: Unit, label: str) -> Contact:
    return Contact(label=label, side=unit.side, type=unit.type, cell=unit.cell, is_dived=unit.is_dived)
