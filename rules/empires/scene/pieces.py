"""What stands in one hex, laid out so that all of it can be read."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.boards.hexes import Hex, centre
from rules.empires import symbols
from rules.empires.lands import INDEPENDENT, Sighting
from rules.empires.overrides.ids import full_id
from rules.empires.pieces import Fleet, Force
from rules.empires.report.names import units_seen
from rules.empires.scene.details import piece_details, scouted
from rules.empires.texts import _, lazy, plural
from rules.empires.view import View
from rules.kernel.scene import Side, Symbol, Token

SETTLEMENT_NAMES = {
    "capital": lazy("Capital"),
    "city": lazy("City"),
    "fortress": lazy("Fortress"),
    "village": lazy("Village"),
    "barren": lazy("Barren land"),
}

# The room that one banner takes; a wide one takes two places.
PLACE_WIDTH, PLACE_HEIGHT = 0.56, 0.44
_WIDE = {symbols.FOREIGN_BANNERS.id, symbols.FOREIGN_FLEETS.id, symbols.GARRISON.id}


@dataclass(frozen=True)
class Post:
    """One hex, as far as the viewer knows it."""

    view: View
    sides: Mapping[str, Side]
    hex: Hex
    seen: Sighting
    pieces: Sequence[Force | Fleet]  # those known one by one

    def tokens(self, emblem: bool, westward: bool) -> Iterator[Token]:
        """With `emblem`, a foreign owner is named, unless its own banners here do that already.

        Banners stand east of a settlement, or `westward` of it, so that an arrow that way does not cross it.
        """
        x, y = centre(self.hex)
        troops, building = list(self._troops()), self._building()
        side = self.sides.get(self.seen.owner)
        if emblem and side and not side.is_viewer and all(token.owner != side.id for token in troops):
            troops.append(self._token(side.emblem, side.id, side.initials, side.name))
        if building and troops:
            crowded = len(troops) > 2 or any(token.symbol.id in _WIDE for token in troops)
            aside, size, ahead, room = (0.48, 0.8, 0.34, 1.06) if crowded else (0.27, 0.95, 0.45, 0.66)
            way = -1 if westward else 1
            yield replace(building, at=(x - way * aside, y + 0.07), size=size)
            yield from _mustered(troops, x + way * ahead, y + 0.05, room)
        elif building:
            yield replace(building, at=(x, y + 0.06))
        else:
            yield from _mustered(troops, x, y + 0.1, 1.68)

    def _token(self, symbol: Symbol, owner: str, label: str, title: str, id: str = "") -> Token:
        return Token(id, symbol, centre(self.hex), self.hex, owner or None, label, title)

    def _building(self) -> Token | None:
        seen = self.seen
        if not seen.razed and not seen.settlement:
            return None
        symbol = symbols.RUINS if seen.razed else symbols.SETTLEMENTS[seen.settlement or ""]
        return replace(self._token(symbol, seen.owner, "", settlement_title(seen)), fixed=True)

    def _troops(self) -> Iterator[Token]:
        for piece in self.pieces:
            yield replace(self._piece(piece), details=piece_details(self.view, piece))
        for realm, count in self.seen.banners.items():
            side = self.sides[realm]
            title = plural("{realm}: {n} force", "{realm}: {n} forces", count, realm=side.name)
            banners = self._token(symbols.FOREIGN_BANNERS, realm, f"{side.initials}×{count}", title)
            yield replace(banners, details=scouted(self.view, self.hex, realm))
        for realm, count in self.seen.fleets.items():
            side = self.sides[realm]
            title = plural("{realm}: {n} fleet", "{realm}: {n} fleets", count, realm=side.name)
            yield self._token(symbols.FOREIGN_FLEETS, realm, f"{side.initials}×{count}", title)
        if self.seen.is_allied:
            yield self._token(symbols.ALLY, INDEPENDENT, "", _("Allied independent"))
        elif self.seen.owner == INDEPENDENT and (intel := self.view.knowledge.strength(self.hex, INDEPENDENT)):
            points = sum(intel.points)
            title = _("Garrison of {points} points, scouted on turn {turn}", points=points, turn=intel.turn)
            garrison = self._token(symbols.GARRISON, INDEPENDENT, str(points), title)
            yield replace(garrison, details=(units_seen(intel.units),) if intel.units else ())

    def _piece(self, piece: Force | Fleet) -> Token:
        own = piece.realm == self.view.viewer
        side = self.sides[piece.realm]
        name = " ".join(filter(None, ["" if own else side.name, piece.id, piece.name]))
        if isinstance(piece, Force):
            symbol = (symbols.PASSENGER if piece.aboard else symbols.BANNER) if own else symbols.FOREIGN_BANNERS
            name = _("{force}, aboard {fleet}", force=name, fleet=piece.aboard) if piece.aboard else name
            title = plural("{force}: {n} point", "{force}: {n} points", piece.points, force=name)
        else:
            symbol = symbols.FLEET if own else symbols.FOREIGN_FLEETS
            title = plural("{fleet}: {n} ship", "{fleet}: {n} ships", piece.ships, fleet=name)
        if own:
            return self._token(symbol, piece.realm, piece.id, title, piece.id)
        return self._token(symbol, piece.realm, f"{side.initials} {piece.id}", title, full_id(piece.realm, piece.id))


def settlement_title(seen: Sighting) -> str:
    kind = _("Razed") if seen.razed else SETTLEMENT_NAMES[seen.settlement]() if seen.settlement else ""
    return f"{seen.name} ({kind})" if seen.name and kind else kind


def _mustered(troops: list[Token], x: float, y: float, room: float) -> Iterator[Token]:
    """In ranks about a point, as large as the room allows."""

    def size(ranks: list[list[Token]]) -> float:
        return min(1.15, room / max(map(_width, ranks)), 0.9 / (len(ranks) * PLACE_HEIGHT))

    if not troops:
        return
    ranks = max((_ranks(troops, places) for places in range(math.isqrt(2 * len(troops)) + 1, 0, -1)), key=size)
    scale = size(ranks)
    for row, rank in enumerate(ranks):
        left = x - _width(rank) * scale / 2
        for token in rank:
            width = _width([token]) * scale
            yield replace(
                token, at=(left + width / 2, y + (row - (len(ranks) - 1) / 2) * PLACE_HEIGHT * scale), size=scale
            )
            left += width


def _width(rank: list[Token]) -> float:
    return sum(PLACE_WIDTH * (1.9 if token.symbol.id in _WIDE else 1) for token in rank)


def _ranks(troops: list[Token], places: int) -> list[list[Token]]:
    ranks = [[troops[0]]]
    for token in troops[1:]:
        if _width([*ranks[-1], token]) > (places + 0.01) * PLACE_WIDTH:
            ranks.append([])
        ranks[-1].append(token)
    return ranks
