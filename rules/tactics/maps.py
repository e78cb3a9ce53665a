"""Reading a map: rows of terrain signs, then `owner`, `zone` and `unit` lines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.boards import squares
from rules.boards.squares import Cell
from rules.kernel.languages import one_of
from rules.kernel.scenarios import ScenarioError
from rules.kernel.verbs import Choice, Word
from rules.kernel.words import clean, key, nearest
from rules.tactics.ground import BY_SIGN, Ground
from rules.tactics.names import TERRAIN_NAMES, UNIT_WORDS
from rules.tactics.tables import FULL_HP, UNITS
from rules.tactics.texts import _

Mode = Literal["conquest", "war", "battle"]

MIN_SIDE, MAX_SIDE = 5, 20  # further east, cells would be named like units: U1
MIN_SIDES, MAX_SIDES = 2, 4

_SIGNS = {sign.lower(): sign for sign in BY_SIGN}
_KEYWORDS = Choice(Word("OWNER", "PROPRIÉTAIRE"), Word("ZONE"), Word("UNIT", "UNITÉ")).by_key
_TYPES = Choice(*UNIT_WORDS.values()).by_key


class Placed(NamedTuple):
    side: int
    type: str
    cell: Cell
    hp: int


@dataclass
class Layout:
    """Sides are numbered from 1, in the order of the seats."""

    ground: Ground
    sides: int = 0
    owners: dict[Cell, int] = field(default_factory=dict)
    zones: dict[Cell, int] = field(default_factory=dict)
    units: dict[Cell, Placed] = field(default_factory=dict)


def read_map(text: str, mode: Mode, *, carrier: bool) -> Layout:
    """Raises ScenarioError with the line at fault, counted from the map's first."""
    rows: list[tuple[int, str]] = []
    statements: list[tuple[int, list[str]]] = []
    for number, typed in enumerate(text.split("\n"), 1):
        line = clean(typed).partition("#")[0].strip()
        words = re.findall(r"[^\W_]+", line)
        if statements or _is_statement(line):
            statements += [(number, words or [line])] if line else []
        elif line:
            rows.append((number, line.replace(" ", "")))
    reader = _Reader(_ground(rows), carrier)
    for number, words in statements:
        reader.read(number, words)
    return reader.finish(mode)


def _is_statement(line: str) -> bool:
    """It opens with a keyword, or with a word and a side, which no row of signs does."""
    opening = re.match(r"([^\W\d_]{3,})(\W+[Ss]?\d)?", line)
    return bool(opening and (opening[2] or key(opening[1]) in _KEYWORDS))


def _fault(line: int, cause: str) -> ScenarioError:
    return ScenarioError("map", cause, line=line)


def _ground(rows: Sequence[tuple[int, str]]) -> Ground:
    if not rows:
        raise ScenarioError("map", _("Draw the map here: a line for each row, and a sign for each cell."))
    widths = [len(row) for _number, row in rows]
    width = max(widths, key=widths.count)  # the odd row out is at fault, even if it is the first
    for number, row in rows:
        if unknown := next((sign for sign in row if sign.lower() not in _SIGNS), None):
            signs = one_of(f"{sign} ({TERRAIN_NAMES[terrain.name]()})" for sign, terrain in BY_SIGN.items())
            raise _fault(number, _("“{sign}” is no terrain. Use {signs}.", sign=unknown, signs=signs))
        if len(row) != width:
            raise _fault(number, _("The rows are {width} cells long, but this one is {n}.", n=len(row), width=width))
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= len(rows) <= MAX_SIDE):
        cause = _(
            "A map has {least} to {most} columns and rows. This one is {columns} by {rows}.",
            least=MIN_SIDE,
            most=MAX_SIDE,
            columns=width,
            rows=len(rows),
        )
        raise _fault(rows[MAX_SIDE if len(rows) > MAX_SIDE else 0][0], cause)
    return Ground(tuple("".join(_SIGNS[sign.lower()] for sign in row) for _number, row in rows))


class _Reader:
    def __init__(self, ground: Ground, carrier: bool) -> None:
        self.layout, self.ground, self.carrier = Layout(ground), ground, carrier
        self.line = 0
        self.first_lines: dict[int, int] = {}  # by side
        self.unit_lines: dict[Cell, int] = {}

    def fault(self, cause: str) -> ScenarioError:
        return _fault(self.line, cause)

    def read(self, line: int, words: Sequence[str]) -> None:
        self.line = line
        keyword = _KEYWORDS.get(key(words[0]))
        if keyword is None:
            raise self.fault(_("Below the rows, a line starts with owner, zone or unit, not “{word}”.", word=words[0]))
        side = re.fullmatch(rf"S?([1-{MAX_SIDES}])", key("".join(words[1:2])))
        if side is None:
            raise self.fault(_("After “{word}”, give a side from 1 to {most}.", word=words[0], most=MAX_SIDES))
        self.first_lines.setdefault(int(side[1]), line)
        {"OWNER": self.owner, "ZONE": self.zone, "UNIT": self.unit}[keyword.en](int(side[1]), words[2:])

    def cell(self, word: str) -> Cell:
        if key(word) not in self.ground.cells:
            last = squares.name(self.ground.board.columns, self.ground.board.rows)
            raise self.fault(_("“{word}” is not a cell of this map, which ends at {last}.", word=word, last=last))
        return key(word)

    def owner(self, side: int, words: Sequence[str]) -> None:
        if not words:
            raise self.fault(_("List the side's buildings: owner 1 A1 B2."))
        for cell in map(self.cell, words):
            if not self.ground[cell].is_building:
                terrain = TERRAIN_NAMES[self.ground[cell].name]()
                raise self.fault(_("{cell} ({terrain}) is not a building.", cell=cell, terrain=terrain))
            if (other := self.layout.owners.setdefault(cell, side)) != side:
                raise self.fault(_("{cell} already belongs to side {side}.", cell=cell, side=other))
            if self.owned(side).count("hq") > 1:
                raise self.fault(_("{cell} would be a second HQ for side {side}.", cell=cell, side=side))

    def zone(self, side: int, words: Sequence[str]) -> None:
        if len(words) != 2:
            raise self.fault(_("Give two opposite corners: zone 1 A1 E5."))
        for cell in squares.rectangle(*map(self.cell, words)):
            if (other := self.layout.zones.setdefault(cell, side)) != side:
                raise self.fault(_("This overlaps the zone of side {side} at {cell}.", side=other, cell=cell))

    def unit(self, side: int, words: Sequence[str]) -> None:
        parts = re.fullmatch(r"(\D+?) (\w\d+)(?: (\d{1,9}) ?(?:HP|PV)?)?", " ".join(words), re.IGNORECASE)
        if parts is None:
            raise self.fault(_("Give a type, a cell and, for a wounded unit, its HP: unit 1 TANK B2 7."))
        if key(parts[1]) not in _TYPES:
            near = nearest(key(parts[1]), _TYPES)
            types = one_of(map(str, [_TYPES[near]] if near else UNIT_WORDS.values()))
            raise self.fault(_("“{word}” is no type of unit. Use {types}.", word=parts[1], types=types))
        word, cell, hp = _TYPES[key(parts[1])], self.cell(parts[2]), int(parts[3] or FULL_HP)
        if word.en == "CARRIER" and not self.carrier:
            raise self.fault(_("A carrier needs the key carrier = true."))
        if UNITS[word.en].gear not in self.ground[cell].costs:
            terrain = TERRAIN_NAMES[self.ground[cell].name]()
            raise self.fault(_("{type} cannot be on {cell} ({terrain}).", type=word, cell=cell, terrain=terrain))
        if cell in self.layout.units:
            raise self.fault(_("An earlier line has already put a unit on {cell}.", cell=cell))
        if not 1 <= hp <= FULL_HP:
            raise self.fault(_("A unit has 1 to {most} HP.", most=FULL_HP))
        self.layout.units[cell], self.unit_lines[cell] = Placed(side, word.en, cell, hp), self.line

    def owned(self, side: int) -> list[str]:
        return [self.ground[cell].name for cell, owner in self.layout.owners.items() if owner == side]

    def finish(self, mode: Mode) -> Layout:
        layout = self.layout
        layout.sides = max([MIN_SIDES, *self.first_lines])
        for side in range(1, layout.sides + 1):
            if side not in self.first_lines:
                cause = _("No line gives anything to side {side}. Add one such as: owner {side} A1 B2.", side=side)
                raise ScenarioError("map", cause)
            if lack := self.lack(side, mode):
                raise _fault(self.first_lines[side], lack)
        for cell, unit in layout.units.items():
            # Deploying there would fail, and so give the unit away.
            if mode == "war" and (other := layout.zones.get(cell, unit.side)) != unit.side:
                raise _fault(self.unit_lines[cell], _("{cell} is in the zone of side {side}.", cell=cell, side=other))
        return layout

    def lack(self, side: int, mode: Mode) -> str:
        layout = self.layout
        has_units = any(unit.side == side for unit in layout.units.values())
        if mode == "battle":
            return "" if has_units else _("Side {side} has no unit, which a battle needs.", side=side)
        if "hq" not in self.owned(side):
            return _("Side {side} owns no HQ.", side=side)
        if mode == "conquest" and "workshop" not in self.owned(side):
            return _("Side {side} owns no workshop, which a conquest needs.", side=side)
        if mode == "war" and not any(layout.zones.get(cell) == side for cell in self.ground.costs("foot")):
            return _("Side {side} has no zone with land in it, which a war needs.", side=side)
        return ""
