"""Putting a force on the table, and reading one that a scenario lists."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.boards.table import CM, Outline, Point, Table, bearing, region
from rules.kernel.scenarios import ScenarioError
from rules.kernel.words import key
from rules.skirmish.formation import Room, routes_for
from rules.skirmish.layouts import BadLine, is_point, point_on, unknown, worded_lines
from rules.skirmish.tables import CHOSEN_SIDEARMS, OPTIONS, UNITS
from rules.skirmish.texts import _
from rules.skirmish.troops import Troop, Unit
from rules.skirmish.verbs import OPTION, TYPE

NUDGE = 6 * CM  # how far a unit is moved from a point that leaves it no room
MAX_UNITS = 60  # of a side
_NAMES = {*TYPE.by_key, *OPTION.by_key}
_FILLERS = ("AT", "WITH", "A", "EN", "AVEC")


def placed(
    table: Table, zone: Outline, friends: Iterable[Unit], troop: Troop, point: Point, reach: int = NUDGE
) -> Unit | None:
    """With every figure in the zone, as near to the point as there is room, and facing the table's centre."""
    room = Room(table, troop.kind, friends, within=region(zone).__contains__)
    facing = bearing(point, table.centre)
    if not (figures := room.gather(point, reach, facing, troop.strength)):
        return None
    return Unit(id=troop.id, type=troop.type, options=troop.options, figures=figures, facing=facing)


def spread(table: Table, zone: Outline, friends: Iterable[Unit], troops: Sequence[Troop]) -> Iterator[Unit]:
    """At even gaps along the zone, the first in the middle. One that has no room anywhere in it is left out."""
    west, south, east, north = map(round, region(zone).shape.bounds)
    standing, count = list(friends), len(troops)
    for troop, place in zip(troops, sorted(range(count), key=lambda n: abs(2 * n + 1 - count)), strict=True):
        share = (place + 0.5) / count
        across, up = (share, 0.5) if east - west >= north - south else (0.5, share)
        point = round(west + (east - west) * across), round(south + (north - south) * up)
        for reach in NUDGE, max(east - west, north - south):
            if unit := placed(table, zone, standing, troop, point, reach):
                standing.append(unit)
                yield unit
                break


def tidy(options: Iterable[str]) -> tuple[str, ...]:
    """Each once, in the order of the rules."""
    return tuple(sorted(set(options), key=OPTIONS.index))


def misfit(type: str, options: Sequence[str]) -> str:
    """The first option that the type cannot have, or cannot have with an earlier one."""
    sidearms = [option for option in options if option in CHOSEN_SIDEARMS]
    return next((option for option in options if option not in UNITS[type].options or option in sidearms[1:]), "")


class _Listed(NamedTuple):
    troop: Troop
    point: Point | None
    line: int


@lru_cache(maxsize=32)
def read_force(text: str, table: Table, side: int) -> tuple[Unit, ...]:
    """A unit a line, as BUY takes it; its point may be left out, and figures=N makes it short. Sides count from 0."""
    zone, listed, units, number = table.zones[side], list[_Listed](), list[Unit](), 0
    try:
        for number, words in worded_lines(text):
            listed.append(_Listed(*_entry(words, table, f"U{len(listed) + 1}"), number))
            if [each.troop.type for each in listed].count("LEADER") > 1:
                raise BadLine(_("A side has only one leader."))
            if len(listed) > MAX_UNITS:
                raise BadLine(_("A side has at most {most} units.", most=MAX_UNITS))
        number = 0
        if all(each.troop.type == "LEADER" for each in listed):
            raise BadLine(_("A force needs a unit besides its LEADER."))
        if not any(each.troop.type == "LEADER" for each in listed):
            listed.append(_Listed(Troop(id=f"U{len(listed) + 1}", type="LEADER", strength=1), None, 0))
        for troop, point, number in listed:  # noqa: B007
            if point:
                units.append(_stood(table, side, units, troop, point))
        units += spread(table, zone, units, [each.troop for each in listed if not each.point])
        by_id = {unit.id: unit for unit in units}
        for troop, _point, number in listed:  # noqa: B007
            if troop.id not in by_id:
                raise BadLine(
                    _("There is no room for {type} in the zone of side {side}.", type=troop.type, side=side + 1)
                )
    except BadLine as fault:
        raise ScenarioError(f"forces[{side}]", str(fault), line=number) from None
    return tuple(by_id[each.troop.id] for each in listed)


def _entry(words: list[str], table: Table, id: str) -> tuple[Troop, Point | None]:
    words = words[1:] if key(words[0]) in ("BUY", "ACHETER") and words[1:] else words
    words = [word for word in _phrases(words) if key(word) not in _FILLERS] or words
    if key(words[0]) not in TYPE.by_key:
        raise unknown(words[0], tuple(UNITS))
    kind = UNITS[TYPE.by_key[key(words[0])].en]
    point, strength, options = None, kind.figures, []
    for word in words[1:]:
        if found := re.fullmatch(r"figures=(.*)", word.lower()):
            if found[1] not in map(str, range(1, kind.figures + 1)):
                raise BadLine(_("{type} has from 1 to {most} figures.", type=kind.name, most=kind.figures))
            strength = int(found[1])
        elif point is None and (is_point(word) or not word[0].isalpha()):
            point = point_on(table, word)
        elif key(word) in OPTION.by_key:
            options.append(OPTION.by_key[key(word)].en)
        else:
            raise unknown(word, (*OPTIONS, "figures=1"))
    if option := misfit(kind.name, tidy(options)):
        if option in kind.options:
            raise BadLine(_("A unit has only one weapon for close combat."))
        raise BadLine(_("{type} cannot have {option}.", type=kind.name, option=option))
    return Troop(id=id, type=kind.name, options=tidy(options), strength=strength), point


def _phrases(words: list[str]) -> Iterator[str]:
    """The words, with those of one name together: ARMOURED CAR, THROWING KNIFE."""
    while words:
        known = (n for n in (3, 2) if all(word.isalpha() for word in words[:n]) and key("".join(words[:n])) in _NAMES)
        length = next(known, 1)
        yield " ".join(words[:length])
        words = words[length:]


def _stood(table: Table, side: int, friends: list[Unit], troop: Troop, point: Point) -> Unit:
    if point not in region(table.zones[side]):
        raise BadLine(_("This point is outside the zone of side {side}.", side=side + 1))
    if not routes_for(table, troop.kind).allows(point):
        raise BadLine(_("This point is in an area that {type} cannot enter.", type=troop.type))
    if unit := placed(table, table.zones[side], friends, troop, point):
        return unit
    raise BadLine(_("There is no room for {type} at this point.", type=troop.type))
