"""What a tap on a hex or a piece tells."""

from collections.abc import Iterator

from rules.boards.hexes import Hex
from rules.empires.pieces import Fleet, Force
from rules.empires.report import names
from rules.empires.report.holdings import counted, force_details
from rules.empires.texts import _, plural
from rules.empires.view import View


def hex_details(view: View, hex: Hex) -> Iterator[str]:
    turn = view.knowledge.seen_on.get(hex)
    if turn is None:
        yield _("Never seen")
        return
    yield _("In sight now") if turn == view.now.turn else _("As seen on turn {turn}", turn=turn)
    if feeds := view.at(hex).feeds:
        yield plural("Feeds {n} force.", "Feeds {n} forces.", feeds)
    if stock := view.stocks.get(hex):
        yield _("In stock: {provisions}.", provisions=names.provisions(stock))


def piece_details(view: View, piece: Force | Fleet) -> tuple[str, ...]:
    if isinstance(piece, Force):
        return _("Carries {provisions}.", provisions=names.provisions(piece.provisions)), *force_details(view, piece)
    return (_("Sailing on: {way}.", way=" → ".join(piece.route.hexes)),) if piece.route else ()


def scouted(view: View, hex: Hex, owner: str) -> tuple[str, ...]:
    intel = view.knowledge.intel.get(hex, {}).get(owner)
    return tuple(counted(intel)) if intel else (_("Not counted by your scouts."),)
