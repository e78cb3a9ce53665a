"""Going back to a turn that has resolved, and playing it again."""

import secrets
import uuid
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.journal.annulments import void
from campaign.journal.chain import append
from campaign.journal.reading import entries, records_of
from campaign.mail.inbound.inbox import read_mail, unread_before
from campaign.referee.acts import Impossible, Warrant, acting
from campaign.roster.models import Campaign, Seat
from campaign.turns.battles.closing import void_results_after
from campaign.turns.deadlines import reschedule, set_state
from campaign.turns.events import PREFIX, SERVICE_CODEC, TurnResolved
from campaign.turns.models import Opening
from campaign.turns.openings import reopen_turn
from campaign.turns.referee_events.undoing import SheetsUnlocked, TurnAnnulled, TurnRerun
from campaign.turns.resolution import UnreadMail, resolve_turn
from campaign.turns.selectors import history_of, opening_of_turn
from campaign.turns.sheets import apply_unlocking, cache_sheets, end_of, sheets_of
from rules.kernel.events import tag_of

LONGEST_WAIT = timedelta(days=366)


def annul(warrant: Warrant, *, turn: int | None = None) -> Opening:
    """Opens that turn again, by default the last that resolved, as it stood just before it resolved."""
    read_mail(warrant.campaign.id)  # so that orders which have reached us can be offered back
    with acting(warrant, even_if_over=True) as act:
        campaign, reached = act.campaign, act.opening.turn
        target = turn_to_annul(act.opening, turn)
        if not act.opening.is_open:
            campaign.secret_hex = secrets.token_hex(32)
            campaign.save(update_fields=["secret_hex"])
        annulled = TurnAnnulled(
            opening=uuid.uuid4(),
            author=act.author.id,
            reason=act.reason,
            turn=target.turn,
            reached=reached,
            back_to=last_to_stand(target),
            commitment="" if act.opening.is_open else campaign.commitment,
        )
        sequence = append(campaign.stream_id, [annulled])
        void(campaign.stream_id, back_to=annulled.back_to, sequence=sequence)
        undone = history_of(campaign).filter(turn__gte=target.turn)
        undone.update(annulled_at=sequence, is_open=False, remind_at=None)
        set_state(campaign, Campaign.State.HELD, Campaign.Hold.ANNULLED)
        reopened = reopen_turn(target, annulled.opening)
        void_results_after(campaign, annulled.back_to)
        return reopened


def turn_to_annul(current: Opening, turn: int | None) -> Opening:
    """Raises Impossible."""
    campaign, last = current.campaign, current.turn - 1
    if campaign.parent and not current.is_open:
        cause = _("This battle is over, and %(campaign)s has gone on from it. To undo it, annul the turn there.")
        raise Impossible(cause % {"campaign": campaign.parent.name})
    if not last:
        raise Impossible(_("No turn has been played yet, so there is nothing to annul."))
    turn = last if turn is None else turn
    if not 1 <= turn <= last or not (target := opening_of_turn(campaign, turn)):
        raise Impossible(_("Choose a turn that has been played: from 1 to %(last)s.") % {"last": last}, "turn")
    if late := campaign.seats.filter(first_turn__gt=turn).order_by("first_turn").last():
        cause = _("%(seat)s joined at turn %(turn)s, so the campaign cannot go back to an earlier one.")
        raise Impossible(cause % {"seat": late.name, "turn": late.first_turn}, "turn")
    return target


def last_to_stand(resolved: Opening) -> int:
    """The sequence just before the events that closed the turn, or before the act that brought them."""
    span = entries(resolved.campaign.stream_id, after=resolved.sequence - 1, until=end_of(resolved))
    [(closed_at, _at, closing)] = records_of(span.filter(tag=tag_of(TurnResolved)), SERVICE_CODEC)
    played = span.filter(sequence__lt=closed_at).exclude(tag__startswith=PREFIX).last()
    if played is None:
        return closed_at - 1
    # One writing has one time. That tells the resolution from any events that came straight before it.
    others = span.filter(tag__startswith=PREFIX) | span.exclude(at=played.at)
    before: int = others.filter(sequence__lt=played.sequence).aggregate(last=Max("sequence"))["last"]
    return before - 1 if isinstance(closing, TurnResolved) and closing.by == "act" else before


def seats_to_unlock(opening: Opening) -> list[Seat]:
    if opening.kind == Opening.Kind.BOTS or opening.review_ends_at:
        return []
    return list(opening.campaign.seats.filter(code__in={*opening.locked} & {*opening.awaits}).exclude(holder=None))


def unlock(warrant: Warrant, *, seats: Sequence[str], deadline: datetime) -> None:
    """Those seats, by code, may change their orders. The turn then resolves by itself, like any other."""
    with acting(warrant) as act:
        opening, campaign, now = _reopened(act.opening), act.campaign, timezone.now()
        offered = [seat.code for seat in seats_to_unlock(opening)]
        if not seats or not set(seats) <= set(offered):
            raise Impossible(_("Choose among the players whom this turn awaits, and whose sheet is locked."), "seats")
        if not now < deadline <= now + LONGEST_WAIT:
            raise Impossible(_("Give a deadline in the future, and within a year."), "deadline")
        freed = tuple(code for code in offered if code in seats)
        opening.locked = [code for code in opening.locked if code not in freed]
        opening.reminded = [code for code in opening.reminded if code not in freed]
        opening.deadline = deadline
        unlocked = SheetsUnlocked(
            opening=opening.id,
            author=act.author.id,
            reason=act.reason,
            seats=freed,
            still_locked=tuple(opening.locked),
            deadline=deadline,
        )
        sheets = sheets_of(opening)
        append(campaign.stream_id, [unlocked])
        apply_unlocking(sheets, unlocked)
        cache_sheets(sheets.values())
        reschedule(opening, sheets, now)
        if campaign.state == Campaign.State.HELD:
            set_state(campaign, Campaign.State.OPEN)


def rerun(warrant: Warrant) -> None:
    """Resolves the turn that has opened again, now."""
    read_mail(warrant.campaign.id)
    with acting(warrant, needs_reason=False) as act:
        opening = _reopened(act.opening)
        if opening.needs_referee:
            raise Impossible(_("This turn waits for a ruling. Enter it first, then play the turn again."))
        act.record(TurnRerun)
        # No mail can change a locked sheet, so none need be waited for.
        takes_orders = any(code not in opening.locked for code in opening.awaits)
        unread: UnreadMail = unread_before if takes_orders else lambda _campaign, _moment: "none"
        outcome = resolve_turn(act.campaign.id, unread_before=unread, force=True, opening_id=opening.id)
        if outcome != "resolved":
            raise Impossible(_why_not_played(act.campaign, is_held=outcome == "held"))


def _reopened(opening: Opening) -> Opening:
    if not opening.is_reopened:
        raise Impossible(_("Turn %(turn)s has not been annulled, so nothing was changed.") % {"turn": opening.turn})
    return opening


def _why_not_played(campaign: Campaign, *, is_held: bool) -> str:
    campaign.refresh_from_db()
    if not is_held:
        return _("Mail is still being read, so the turn was not played. Try again in a moment.")
    if campaign.hold_cause == Campaign.Hold.MAIL:
        return _("A player's mail could not be read, so the turn was not played. Deal with it under held mail first.")
    return _("The rules failed on this turn, so it was not played. Your host can find the cause in the log.")
