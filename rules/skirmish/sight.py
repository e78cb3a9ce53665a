"""Who sees whom, and the contacts that follow from it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.boards.table import CM, Lines, Point, along, bearing, survey
from rules.kernel.events import Event
from rules.skirmish.events import ContactGone, ContactLost, ContactSeen, Labelled
from rules.skirmish.events.contacts import Fate
from rules.skirmish.state import Field, Side, State
from rules.skirmish.tables import SIGHT_INTO_COVER, SIGHT_OF_SNIPER
from rules.skirmish.troops import Contact, Unit


class Passage(NamedTuple):
    """A move that has just ended: figure 1's place at each centimetre, and the lines from there to the enemy."""

    side: Side
    unit: Unit
    route: Sequence[Point]
    steps: Sequence[Point]  # the start is not one
    lines: Lines

    def heading(self, step: int) -> int:
        legs = len(along(self.route, (step + 1) * CM))
        return bearing(*self.route[legs - 2 : legs])


class _Sighting(NamedTuple):
    figures: tuple[Point, ...]
    facing: int


def figures_of(units: Sequence[Unit]) -> list[Point]:
    return [figure for unit in units for figure in unit.figures]


def seen_in_cover_within(field: Field, unit: Unit) -> int:
    if unit.kind.is_vehicle or unit.type == "BIKES":
        return field.sky.sight
    if not unit.has_attacked:
        return SIGHT_INTO_COVER
    return SIGHT_OF_SNIPER if unit.type == "SNIPER" else field.sky.sight


def spotted(field: Field, lines: Lines, units: Sequence[Unit]) -> NDArray[np.bool_]:
    """For lines that end at the figures of those units: along which of them the figure is seen."""
    limits = np.array([seen_in_cover_within(field, unit) for unit in units], dtype=np.int64)
    reach = np.where(lines.covers_end, limits.repeat([unit.strength for unit in units]), field.sky.sight)
    return lines.is_clear & (lines.distance <= reach)


def in_sight(state: State, side: Side) -> dict[str, tuple[Point, ...]]:
    """The enemy figures that a side sees, by their units' ids."""
    enemies = state.enemy(side.id).afoot()
    if not state.rules.fog:
        return {unit.id: tuple(sorted(unit.figures)) for unit in enemies}
    own, theirs, lines = figures_of(side.afoot()), figures_of(enemies), survey(state.table).all_lines
    # Always asked the same way round, so that one answer serves both sides.
    between = lines(own, theirs) if side.id == next(iter(state.sides)) else lines(theirs, own).reversed()
    return _by_unit(enemies, spotted(state, between, enemies))


def _by_unit(units: Sequence[Unit], sightings: NDArray[np.bool_]) -> dict[str, tuple[Point, ...]]:
    flags = iter(np.asarray(sightings.any(axis=0)).tolist())
    seen = {
        unit.id: sorted(at for at, is_seen in zip(unit.figures, islice(flags, unit.strength), strict=True) if is_seen)
        for unit in units
    }
    return {id: tuple(figures) for id, figures in seen.items() if figures}


def look(
    state: State, passage: Passage | None = None, dead: Collection[Point] = (), gone: Mapping[str, Fate] = {}
) -> Iterator[Event]:
    """Brings both sides' contacts up to date. `gone` is by side and id, as "S1U2"."""
    for side in state.sides.values() if state.stage == "turn" else ():
        enemy, seen = state.enemy(side.id), in_sight(state, side)
        glimpsed = _glimpsed(state, side, passage) if passage and state.rules.fog else {}
        sightings = glimpsed | {id: _Sighting(figures, enemy.units[id].facing) for id, figures in seen.items()}
        for id, sighting in sorted(sightings.items(), key=lambda item: item[1]):
            has_moved = passage is not None and (passage.side.id, passage.unit.id) == (enemy.id, id)
            yield from _sighted(state, side, enemy.units[id], sighting, has_moved)
        ids = {label: id for id, label in side.labels.items()}
        for label, contact in list(side.contacts.items()):
            if ids.get(label) in seen:
                continue
            fate = "killed" if all(at in dead for at in contact.figures) else gone.get(enemy.id + ids.get(label, ""))
            if fate:
                yield ContactGone(
                    audience=(side.id,), viewer=side.id, label=label, type=contact.type, at=contact.at, fate=fate
                )
            else:
                yield ContactLost(audience=(side.id,), viewer=side.id, label=label, type=contact.type, at=contact.at)


def _glimpsed(state: State, side: Side, passage: Passage) -> dict[str, _Sighting]:
    """What the mover saw on its way; or for the enemy, where the mover was last seen, and its heading there."""
    if side is passage.side:
        enemy = state.enemy(side.id)
        seen = _by_unit(enemy.afoot(), spotted(state, passage.lines, enemy.afoot()))
        return {id: _Sighting(figures, enemy.units[id].facing) for id, figures in seen.items()}
    lines = passage.lines
    reach = np.where(lines.covers_start, seen_in_cover_within(state, passage.unit), state.sky.sight)
    steps = np.flatnonzero((lines.is_clear & (lines.distance <= reach)).any(axis=1)).tolist()
    return {passage.unit.id: _Sighting((passage.steps[steps[-1]],), passage.heading(steps[-1]))} if steps else {}


def _sighted(state: State, side: Side, unit: Unit, sighting: _Sighting, has_moved: bool) -> Iterator[Event]:
    label = side.labels.get(unit.id, "")
    before = side.contacts.get(label) or side.lost.get(label)
    if before is None or not before.keeps_label(state.turn):
        label, before = f"X{side.contacts_made + 1}", None
        yield Labelled(viewer=side.id, unit=unit.id, label=label)
    sidearm = unit.sidearm if not state.rules.fog else before.sidearm if before else ""
    contact = Contact(label=label, type=unit.type, figures=sighting.figures, facing=sighting.facing, sidearm=sidearm)
    if before is None:
        yield ContactSeen(audience=(side.id,), viewer=side.id, contact=contact, news="new")
    elif before.lost_turn:
        yield ContactSeen(audience=(side.id,), viewer=side.id, contact=contact, news="again")
    elif contact != before:
        origin = before.at if has_moved else None
        yield ContactSeen(
            audience=(side.id,),
            viewer=side.id,
            contact=contact,
            news="moved" if has_moved else "changed",
            origin=origin,
        )
