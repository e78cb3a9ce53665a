"""A sheet that the referee writes for a player. It is read as the player's own would be, against their view."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from campaign.turns import verbs
from campaign.turns.answering import blank_receipt, dated
from campaign.turns.models import Opening, Sheet
from campaign.turns.reading import Reading, read_lines
from campaign.turns.receipts import Receipt
from campaign.turns.refusals import TooLong, check_length
from rules.kernel.game import Game
from rules.kernel.sheets import Problem, TooManyLines


def read_for_player(game: Game, sheet: Sheet, lines: Sequence[str]) -> Reading:
    """Only orders for the sheet, and READY: the referee does not speak, answer or resign in a player's name."""
    check_length(lines)
    try:
        reading = read_lines(game, sheet, list(sheet.seat.campaign.seats.all()), lines, is_whole=True)
    except TooManyLines as error:
        raise TooLong(str(error)) from None
    amendment, petitions = reading.amendment, reading.petitions
    personal = [
        *(said.line for said in reading.written.messages),
        *reading.written.waiting[:1],
        *(petitions.extension[:1] if petitions.extension else ()),
        *([str(verbs.RESIGN.word)] if petitions.resigns else ()),
        *(amendment.typed[order] for order in amendment.acts),
        *(reading.desk.spell(request) for request in amendment.requests if request.verb != verbs.READY.name),
    ]
    reading.problems += [Problem(line, "error", _("Only the player can do this.")) for line in personal]
    reading.problems = [
        *(replace(each, severity="error") if each.line in amendment.doubtful else each for each in reading.problems),
        *(Problem(line, "error", _("This is not an order.")) for line in amendment.ignored),
    ]
    return reading


def receipt_for(opening: Opening, sheet: Sheet, reading: Reading, *, is_ready: bool) -> Receipt:
    receipt = reading.written_on(blank_receipt(opening, sheet.seat, reading.game))
    return dated(replace(receipt, via="site", is_ready=is_ready, revision=sheet.revision), opening, sheet.seat)
