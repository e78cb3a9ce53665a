"""Resolving a turn, exactly once."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Literal
from uuid import UUID

from django.db import Error as DatabaseFailure
from django.db import transaction
from django.utils import timezone

from campaign import logs
from campaign.journal.chain import append
from campaign.roster.models import Campaign
from campaign.roster.services import lock_campaign
from campaign.turns.absences import stays_silent
from campaign.turns.battles.following import follow_battles
from campaign.turns.battles.settling import is_child_behind, settle_battles
from campaign.turns.deadlines import ReportDelays, hold, keep_open, no_delays
from campaign.turns.events import SheetSubmitted, TurnHeld
from campaign.turns.fixed_rolls import fixed_rolls
from campaign.turns.models import Opening, Sheet
from campaign.turns.openings import close_turn
from campaign.turns.referee_events.reviewing import ReviewBegun
from campaign.turns.schedules import whole_second
from campaign.turns.selectors import current_opening, game_now, service_events_after
from campaign.turns.sheets import record_sheets, sheets_of
from campaign.turns.signals import announce_work
from rules.kernel.events import Event
from rules.kernel.game import Game
from rules.kernel.seats import SeatId

log = logging.getLogger(__name__)

# Bots left alone may play for ever. After this many turns the heartbeat takes over, between other campaigns.
BOT_TURNS_AT_ONCE = 50

UnreadMail = Callable[[int, datetime], Literal["none", "waiting", "set aside"]]
MailboxState = Literal["read", "waiting", "down"]
Mailbox = Callable[[datetime], MailboxState]  # whether it has been read since that moment
Outcome = Literal["resolved", "not due", "mail waiting", "held", "put off", "in review"]


def resolve_turn(
    campaign_id: int,
    *,
    unread_before: UnreadMail,
    mailbox: Mailbox = lambda _due: "read",
    delays: ReportDelays = no_delays,
    force: bool = False,
    opening_id: UUID | None = None,
) -> Outcome:
    """Resolves the open turn if it is due, then any turns that await only bots.

    `force` is the referee's word: now, whoever is silent, lifting any hold and passing any review. With
    `opening_id`, only that opening is resolved, so that asking twice acts once.
    """
    with transaction.atomic():
        opening = current_opening(lock_campaign(campaign_id))
        if opening.is_window:
            settle_battles(opening.campaign)
            opening = current_opening(opening.campaign)
        if not opening.is_open or opening_id not in (None, opening.id):
            return "not due"
        outcome = _resolve_if_due(opening, unread_before, mailbox, delays, force)
    if outcome == "resolved":
        play_bot_turns(campaign_id)
    return outcome


def play_bot_turns(campaign_id: int) -> None:
    """Each in a transaction of its own, so that a failure in one does not undo the people's turn before it."""
    for _turn in range(BOT_TURNS_AT_ONCE):
        with transaction.atomic():
            opening = current_opening(lock_campaign(campaign_id))
            if opening.kind != Opening.Kind.BOTS or opening.campaign.state != Campaign.State.OPEN:
                return
            _resolve(opening, sheets_of(opening), "schedule")


def _resolve_if_due(
    opening: Opening, unread_before: UnreadMail, mailbox: Mailbox, delays: ReportDelays, force: bool
) -> Outcome:
    campaign, now = opening.campaign, timezone.now()
    is_held = campaign.state == Campaign.State.HELD
    if not force and campaign.state != Campaign.State.OPEN:
        return "held" if is_held else "not due"
    if opening.review_ends_at:
        return resolve_reviewed(opening) if force else _resolve_if_review_is_over(opening, opening.review_ends_at)
    if not force and now < opening.due_at:
        return "not due"

    # Before looking for unread mail: a poll that ended between the two questions would have its mail missed.
    fetched = "read" if opening.kind == Opening.Kind.BOTS else mailbox(opening.due_at)
    if fetched == "waiting":
        return "mail waiting"
    if fetched == "down" and not (force and _was_held_for_mailbox(opening)):
        hold(opening, "mailbox")
        return "held"

    # Until the deadline, an unread mail may take back a READY.
    unread = unread_before(campaign.id, now if force else max(opening.due_at, min(now, opening.deadline)))
    if unread == "waiting":
        return "mail waiting"
    # The referee may go past a mail that was set aside, but only after being told of it.
    if unread == "set aside" and campaign.hold_cause != Campaign.Hold.MAIL:
        hold(opening, "mail")
        return "held"
    sheets = sheets_of(opening)
    if not force and (outcome := keep_open(opening, sheets, delays)):
        return outcome
    if not force and is_child_behind(opening, lambda child, moment: unread_before(child, moment) == "waiting"):
        return "mail waiting"
    if not force and campaign.review_time and opening.kind == Opening.Kind.PLAYED:
        return _begin_review(opening, campaign.review_time)
    return _resolve(opening, sheets, "referee" if force else "schedule")


def _begin_review(opening: Opening, length: timedelta) -> Outcome:
    """The referee may now see the dice, so only an act that all are told of may clear `review_ends_at`."""
    opening.due_at = opening.review_ends_at = ends_at = whole_second(timezone.now() + length)
    opening.remind_at = None
    opening.save(update_fields=["due_at", "review_ends_at", "remind_at"])
    append(opening.campaign.stream_id, [ReviewBegun(opening=opening.id, turn=opening.turn, ends_at=ends_at)])
    follow_battles(opening)
    announce_work()
    return "in review"


def _resolve_if_review_is_over(opening: Opening, ends_at: datetime) -> Outcome:
    """No order can have been lost since the turn closed, so neither unread mail nor an outage holds it."""
    if timezone.now() < ends_at:
        return "in review"
    if opening.needs_referee:
        hold(opening, "referee")
        return "held"
    return _resolve(opening, sheets_of(opening), "schedule")


def resolve_reviewed(opening: Opening) -> Outcome:
    """At the referee's word. The caller holds the lock, and then calls `play_bot_turns`."""
    return _resolve(opening, sheets_of(opening), "referee")


def _was_held_for_mailbox(opening: Opening) -> bool:
    events = (record.event for record in service_events_after(opening.campaign, opening.sequence))
    return any(isinstance(event, TurnHeld) and event.cause == "mailbox" for event in events)


def _resolve(opening: Opening, sheets: dict[SeatId, Sheet], by: Literal["schedule", "referee"]) -> Outcome:
    try:
        with transaction.atomic():
            _play(opening, sheets, by)
    except DatabaseFailure:
        raise  # no fault of the rules: the next beat tries again
    except Exception:
        facts = {"campaign": opening.campaign.slug, "turn": opening.turn}
        log.exception("The rules failed on turn %s of %s, which is held.", opening.turn, opening.campaign, extra=facts)
        hold(opening, "rules")
        return "held"
    logs.note(log, "Turn resolved.", campaign=opening.campaign.slug, turn=opening.turn, outcome="resolved")
    return "resolved"


def _play(opening: Opening, sheets: dict[SeatId, Sheet], by: Literal["schedule", "referee"]) -> None:
    game, now = game_now(opening.campaign), timezone.now()
    bots, events = play_step(opening, sheets, game)
    submissions = [
        SheetSubmitted(opening=opening.id, seat=code, author=None, received_at=now, lines=tuple(lines))
        for code, lines in bots.items()
    ]
    record_sheets(opening, sheets, submissions)
    append(opening.campaign.stream_id, events)
    follow_battles(close_turn(opening, game, by), game)


def play_step(opening: Opening, sheets: dict[SeatId, Sheet], game: Game) -> tuple[dict[SeatId, list[str]], list[Event]]:
    """Moves `game` on and stores nothing, so a dry run is this too. Returns the bots' orders, and the events."""
    bots = {
        code: game.caretaker_sheet(code) if sheets[code].seat.has_caretaker else game.bot_sheet(code)
        for code in opening.awaits
        if (sheets[code].seat.is_bot or sheets[code].seat.has_caretaker)
        and not (sheets[code].lines or stays_silent(opening, sheets[code]))
    }
    orders = {code: sheet.lines for code, sheet in sheets.items() if sheet.lines or code in opening.awaits}
    return bots, game.resolve(orders | bots, fixed_rolls(opening, game.step.name))
