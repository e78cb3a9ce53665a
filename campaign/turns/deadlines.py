"""When a turn closes, for whom, and when it is held instead. Callers hold the campaign lock."""

import logging
from collections.abc import Callable, Collection, Mapping
from datetime import datetime
from typing import Literal

from django.db import transaction
from django.utils import timezone

from campaign import logs
from campaign.journal.chain import append
from campaign.roster.models import Campaign
from campaign.roster.services import lock_campaign
from campaign.turns.battles.selectors import has_open_battles
from campaign.turns.events import DeadlineMoved, DeadlinePutOff, HoldCause, TurnHeld
from campaign.turns.models import Opening, Sheet
from campaign.turns.outages import fair_deadline, may_put_off
from campaign.turns.selectors import current_opening, speakers_in
from campaign.turns.sheets import sheets_of
from campaign.turns.signals import announce_work
from campaign.turns.uptime import Break, breaks_since
from rules.kernel.seats import SeatId

log = logging.getLogger(__name__)

Sheets = Mapping[SeatId, Sheet]
ReportDelays = Callable[[Opening, Collection[SeatId]], list[Break]]


def people_awaited(opening: Opening, sheets: Sheets) -> list[Sheet]:
    """Nobody waits for a seat that a caretaker minds, unless no other player is left to set the pace."""
    people = [sheets[code] for code in opening.awaits if not sheets[code].seat.is_bot]
    present = [sheet for sheet in people if not sheet.seat.has_caretaker]
    return present or (people if people and _is_deserted(opening, sheets) else [])


def _is_deserted(opening: Opening, sheets: Sheets) -> bool:
    """Someone whom no turn has awaited for a whole round is out of the game, and sets no pace."""
    present = {code for code, sheet in sheets.items() if not (sheet.seat.is_bot or sheet.seat.has_caretaker)}
    latest = opening.campaign.openings.order_by("-sequence").values_list("first_awaits", flat=True)
    return all(present.isdisjoint(awaits) for awaits in latest[: 2 * len(sheets)])


def waits_for_nothing(opening: Opening, sheets: Sheets) -> bool:
    return not (people_awaited(opening, sheets) or opening.needs_referee or has_open_battles(opening))


def due_time(opening: Opening, sheets: Sheets, now: datetime) -> datetime:
    if opening.review_ends_at:
        return opening.review_ends_at
    awaited, last_chance = people_awaited(opening, sheets), opening.deadline + opening.grace
    if waits_for_nothing(opening, sheets):
        return min(now, last_chance)
    if opening.is_window or not awaited:
        return opening.deadline
    if opening.campaign.early_close and not opening.needs_referee and all(sheet.is_ready for sheet in awaited):
        return min(now, last_chance)
    return max(opening.deadline, *(min(sheet.ordered_at or last_chance, last_chance) for sheet in awaited))


def yet_to_remind(opening: Opening, sheets: Sheets) -> list[SeatId]:
    return [sheet.seat.code for sheet in people_awaited(opening, sheets) if sheet.seat.code not in opening.reminded]


def reschedule(opening: Opening, sheets: Sheets, now: datetime) -> None:
    """Saves the opening, with the times at which the heartbeat must next look at it."""
    opening.due_at = due_time(opening, sheets, now)
    if opening.answer_time is not None and not opening.review_ends_at:
        opening.remind_at = opening.deadline - opening.answer_time if yet_to_remind(opening, sheets) else None
    opening.save()


def closing_time(opening: Opening, sheet: Sheet) -> datetime:
    """Grace is only for a seat that had given no order by the deadline."""
    was_missing = sheet.seat.code in opening.awaits and not (sheet.ordered_at and sheet.ordered_at <= opening.deadline)
    return opening.deadline + opening.grace if was_missing else opening.deadline


def no_delays(_opening: Opening, _seats: Collection[SeatId]) -> list[Break]:
    return []


def keep_open(opening: Opening, sheets: Sheets, delays: ReportDelays = no_delays) -> Literal["held", "put off"] | None:
    """For a turn that has fallen due, if it lacks a ruling or may be missing orders through our own fault."""
    if opening.needs_referee:
        hold(opening, "referee")
        return "held"
    awaited = people_awaited(opening, sheets)
    if opening.kind == Opening.Kind.BOTS or opening.due_at < opening.deadline:
        return None
    if not (awaited or has_open_battles(opening)):
        return None
    silent = [sheet.seat.code for sheet in awaited if not sheet.revision]
    breaks = [*breaks_since(opening.opened_at), *(delays(opening, silent) if silent else ())]
    deadline = fair_deadline(opening, breaks, timezone.now())
    if deadline and may_put_off(opening):
        append(opening.campaign.stream_id, [DeadlinePutOff(opening=opening.id, deadline=deadline, cause="outage")])
        set_deadline(opening, deadline)
        logs.note(log, "Turn put off.", campaign=opening.campaign.slug, turn=opening.turn, outcome="put off")
        announce_work()
        return "put off"
    if cause := "outage" if deadline else _cause_to_hold(opening, awaited):
        hold(opening, cause)
        return "held"
    return None


def _cause_to_hold(opening: Opening, awaited: list[Sheet]) -> HoldCause | None:
    if any(sheet.seat.code in opening.caught_late for sheet in awaited):
        return "late"
    # A battle's window would run out while it was held. One that nobody plays falls back when it ends.
    if not awaited or opening.campaign.parent_id:
        return None
    if all(sheet.seat.has_caretaker and not sheet.lines for sheet in awaited):
        return "silence"
    if opening.is_window or len({sheet.seat.holder_id for sheet in awaited}) < 2:
        return None
    if any(sheet.revision for sheet in awaited):
        return None
    # A message from the site or the API leaves the sheet as it was.
    return None if speakers_in(opening) & {sheet.seat.code for sheet in awaited} else "silence"


def hold(opening: Opening, cause: HoldCause) -> None:
    campaign = opening.campaign
    if (campaign.state, campaign.hold_cause) != (Campaign.State.HELD, cause):
        append(campaign.stream_id, [TurnHeld(opening=opening.id, turn=opening.turn, cause=cause)])
        set_state(campaign, Campaign.State.HELD, cause)
        logs.note(log, "Turn held.", campaign=campaign.slug, turn=opening.turn, outcome="held", cause=cause)
        announce_work()


def set_state(campaign: Campaign, state: Campaign.State, hold_cause: str = "") -> None:
    campaign.state, campaign.hold_cause = state, hold_cause
    campaign.paused_at = (campaign.paused_at or timezone.now()) if state == Campaign.State.PAUSED else None
    campaign.save(update_fields=["state", "hold_cause", "paused_at"])


def set_deadline(opening: Opening, deadline: datetime) -> None:
    """The caller journals it. More time is the answer that a seat caught late in a window was owed."""
    if deadline > opening.deadline:
        opening.caught_late = []
    opening.deadline = deadline
    reschedule(opening, sheets_of(opening), timezone.now())


@transaction.atomic
def move_deadline(campaign_id: int, deadline: datetime) -> None:
    """Gives the open turn another deadline, and lifts any hold. This one takes the lock itself."""
    campaign = lock_campaign(campaign_id)
    opening = current_opening(campaign)
    if not opening.is_open:
        raise ValueError(f"{campaign} is finished.")
    append(campaign.stream_id, [DeadlineMoved(opening=opening.id, deadline=deadline)])
    set_deadline(opening, deadline)
    if campaign.state == Campaign.State.HELD:
        set_state(campaign, Campaign.State.OPEN)
    announce_work()
