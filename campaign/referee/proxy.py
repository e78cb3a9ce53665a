"""Entering orders for a player."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaign.mail.inbound.inbox import read_mail
from campaign.referee.acts import Impossible, Warrant, acting
from campaign.referee.fixing import LinesRefused
from campaign.referee.looks import require_sight
from campaign.roster.languages import speaking
from campaign.turns import deadlines
from campaign.turns.annulled import annulled_openings
from campaign.turns.kept import keep
from campaign.turns.models import Opening
from campaign.turns.proxy import read_for_player, receipt_for
from campaign.turns.referee_events.fixing import OrdersEntered
from campaign.turns.selectors import game_now
from campaign.turns.sheets import record_sheets, sheets_of, submission_of
from campaign.turns.standing import standing_of


class SheetMoved(Impossible):
    """The player's sheet is no longer the one that the referee read."""


def enter_orders(warrant: Warrant, *, seat: str, lines: Sequence[str], revision: int) -> None:
    """Replaces the seat's whole sheet, or nothing. It passes over the deadline, a lock and a review."""
    read_mail(warrant.campaign.id)  # the player's own mail must not be overwritten unread
    with acting(warrant) as act:
        require_sight(act.author, act.campaign)
        opening, sheets, now = act.opening, sheets_of(act.opening), timezone.now()
        sheet = sheets.get(seat)
        if sheet is None or sheet.seat.holder_id is None:
            raise Impossible(_("No player holds that seat."))
        if sheet.revision != revision:
            raise SheetMoved(_("The sheet of %(seat)s has changed since you read it.") % {"seat": sheet.seat.name})
        game, before = game_now(act.campaign), tuple(sheet.lines)
        reading = read_for_player(game, sheet, [part for line in lines for part in line.splitlines()])
        if errors := [problem for problem in reading.problems if problem.severity == "error"]:
            raise LinesRefused(errors)
        after, is_ready = tuple(reading.amendment.lines), reading.readiness(sheet.is_ready)
        if (after, is_ready) == (before, sheet.is_ready):
            raise Impossible(_("The sheet already holds exactly these orders."), "lines")
        with speaking(sheet.seat.language):
            theirs = read_for_player(game, sheet, after)
            submission = replace(submission_of(sheet, after, now, is_ready=is_ready), author=act.author.id)
            record_sheets(opening, sheets, [submission])
            is_announced = standing_of(act.author, opening).is_watched or _dice_may_be_known(opening)
            act.record(
                OrdersEntered, seat=seat, before=before, lines=after, is_ready=is_ready, is_announced=is_announced
            )
            keep(receipt_for(opening, sheet, theirs, is_ready=is_ready), sheet.seat, opening, now)
        if opening.kind == Opening.Kind.PLAYED and opening.review_ends_at is None:
            deadlines.reschedule(opening, sheets, now)


def _dice_may_be_known(opening: Opening) -> bool:
    """A review shows them, and a step that is played again rolls as it did before."""
    played = annulled_openings(opening.campaign).filter(step_name=opening.step_name)
    return opening.review_ends_at is not None or played.exists()
