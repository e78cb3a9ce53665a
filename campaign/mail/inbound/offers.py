"""Lines that may or may not be meant as orders, such as those typed in the quote. They wait for a CONFIRM."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _

from campaign.mail.addresses import without_tokens
from campaign.mail.inbound.answering import is_confirm
from campaign.mail.inbound.reading import Reply
from campaign.roster.models import Seat
from campaign.turns.messages import sort_lines
from campaign.turns.petitions import sort_petitions
from campaign.turns.selectors import game_now
from campaign.turns.verbs import service_verbs
from rules.kernel.parser import Misread, Parser
from rules.kernel.sheets import CLEAR, cancel_verb
from rules.kernel.words import clean

MOST_LINES = 500  # looked at in each place
DASHES = "--"


@dataclass(frozen=True)
class Offer:
    causes: list[str]
    lines: list[str]


def sure_lines(reply: Reply, seats: Sequence[Seat]) -> list[str]:
    """Those that are applied without asking."""
    lines = list(reply.lines)
    if signature := _signature(reply, seats):
        dashes = lines.index(DASHES)
        del lines[dashes : lines.index(signature[0], dashes + 1) + len(signature)]
    doubts = set(_doubts(reply, seats))
    return [without_tokens(line) for line in lines if line not in doubts]


def _doubts(reply: Reply, seats: Sequence[Seat]) -> list[str]:
    """Each with the one-line message above it, since half a message could never be taken back."""
    tails, found = set(reply.doubts), []
    for above, line in pairwise(["", *reply.lines]):
        if line in tails:
            is_message = sort_lines([above], seats, confirmed=False).messages and above not in tails
            found += [above, line] if is_message else [line]
    return found


def _signature(reply: Reply, seats: Sequence[Seat]) -> list[str]:
    """Dashes inside a long message that END closes are only its text."""
    if not reply.signature:
        return []
    dashes, written = reply.lines.index(DASHES), sort_lines(reply.lines, seats, confirmed=False)
    is_in_message = dashes not in written.places and dashes < len(reply.lines) - len(written.waiting)
    return [] if is_in_message else reply.signature


def offer_from(reply: Reply, seat: Seat, seats: Sequence[Seat]) -> Offer:
    offer = Offer([], [])
    if not any(line.strip() for line in (*reply.signature, *reply.edits, *reply.doubts)):
        return offer
    game = game_now(seat.campaign)
    verbs = [*service_verbs(game.ruleset), cancel_verb(game.ruleset.verbs), CLEAR, *game.ruleset.verbs]
    parser, typed = Parser(verbs, game.ruleset.things(game.view(seat.code))), set(map(clean, sure_lines(reply, seats)))
    # A signature may well name its writer's army, and would then be asked about in every mail.
    places = (
        (_doubts(reply, seats), True, _("Some lines may be only the end of the line above, cut by your mail program.")),
        (_signature(reply, seats), False, _("Some lines stand below your signature, where orders are not read.")),
        (reply.edits, True, _("Some lines were typed in or below the quoted mail, where orders are not read.")),
    )
    for lines, counts_prose, cause in places:
        if meant := _meant([without_tokens(line) for line in lines[:MOST_LINES]], parser, seats, typed, counts_prose):
            offer.causes.append(cause)
            offer.lines.extend(meant)
    return offer


def _meant(
    lines: Sequence[str], parser: Parser, seats: Sequence[Seat], typed: Collection[str], counts_prose: bool
) -> list[str]:
    """The messages, whole, and the orders and near misses that were not also typed in the right place."""

    def is_order(line: str) -> bool:
        if clean(line) in typed or is_confirm(line):
            return False
        read = parser.read(clean(line))
        is_misread = isinstance(read, Misread) and (counts_prose or not read.is_prose)
        return is_misread or (isinstance(read, list) and bool(read)) or not sort_petitions([line]).orders

    outside_messages = set(sort_lines(lines, seats, confirmed=False).places)
    kept = {at for at, line in enumerate(lines) if at not in outside_messages or is_order(line)}
    for at, line in enumerate(lines):
        # It may be the rest of a wrapped order, whose first half must not be applied alone.
        if at - 1 in kept and line.strip() and clean(line) not in typed and not is_confirm(line):
            kept.add(at)
    return [lines[at] for at in sorted(kept)]
