"""Closing one turn and opening the next. Callers hold the campaign lock."""

import uuid
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal

from django.utils import timezone

from campaign.journal.chain import append
from campaign.journal.snapshots import save_snapshot
from campaign.journal.tallies import save_tallies, tally
from campaign.roster.models import Campaign
from campaign.turns.absences import count_absences
from campaign.turns.annulled import events_around, forerunners, report_replaced
from campaign.turns.battles.selectors import engagements_in, players_in
from campaign.turns.deadlines import reschedule, set_state
from campaign.turns.events import (
    BotTurnOpened,
    CampaignFinished,
    CampaignStarted,
    KeptSheet,
    Opened,
    RefereeNeeded,
    Seated,
    TurnOpened,
    TurnReopened,
    TurnResolved,
)
from campaign.turns.latecomers import seat_latecomers
from campaign.turns.models import Opening, Resolution
from campaign.turns.schedules import DAY
from campaign.turns.selectors import game_now
from campaign.turns.sheets import apply_to_sheets, blank_sheets, cache_sheets, sheets_of
from campaign.turns.signals import announce_work
from campaign.turns.timetable import deadline_for
from rules.kernel.events import Event
from rules.kernel.game import Game
from rules.kernel.ruleset import Step


def open_first_turn(campaign: Campaign, game: Game, set_up: Sequence[Event]) -> Opening:
    started = CampaignStarted(
        ruleset=campaign.ruleset,
        referee=campaign.referee_id,
        seats=tuple(Seated(seat.code, seat.name, seat.holder_id) for seat in campaign.seats.all()),
        commitment=campaign.commitment,
        is_seeded=campaign.is_seeded,
        schedule=campaign.schedule,
        grace_seconds=int(campaign.grace.total_seconds()),
        early_close=campaign.early_close,
        extra_seconds=int(campaign.extra_time.total_seconds()),
    )
    append(campaign.stream_id, [started, *set_up])
    return open_turn(campaign, game)


def mark_resolved(opening: Opening, by: Literal["schedule", "referee", "act"]) -> None:
    Resolution.objects.create(opening=opening, at=timezone.now())
    append(opening.campaign.stream_id, [TurnResolved(opening=opening.id, by=by)])
    opening.is_open = False
    opening.save(update_fields=["is_open"])


def close_turn(opening: Opening, game: Game, by: Literal["schedule", "referee", "act"]) -> Opening:
    """`game` has moved on to its next step, whose opening is returned. The caller then has its battles follow."""
    mark_resolved(opening, by)
    count_absences(opening)
    seat_latecomers(opening, game)
    return open_turn(opening.campaign, game, after=opening)


def open_turn(campaign: Campaign, game: Game, after: Opening | None = None) -> Opening:
    now, id, turn = timezone.now(), uuid.uuid4(), after.turn + 1 if after else 1
    earlier = forerunners(campaign, game.step.name, turn)
    _recall(campaign, game, earlier)
    step = game.step
    deadline, answer_time = now, None
    event: Opened
    if step.winners is not None:
        kind = Opening.Kind.FINAL
        event = CampaignFinished(opening=id, turn=turn, winners=step.winners, secret=campaign.secret_hex)
    elif _is_for_people(campaign, game):
        kind = Opening.Kind.PLAYED
        deadline = deadline_for(campaign, step, turn, now, after)
        answer_time = _answer_time(step, deadline, now)
        event = TurnOpened(opening=id, turn=turn, awaits=step.awaits, deadline=deadline)
    else:
        kind = Opening.Kind.BOTS
        event = BotTurnOpened(opening=id, turn=turn, awaits=step.awaits)

    opening = campaign.openings.create(
        id=id,
        turn=turn,
        kind=kind,
        sequence=append(campaign.stream_id, [event]),
        step_kind=step.kind,
        step_name=step.name,
        replaces=None if kind == Opening.Kind.BOTS else report_replaced(earlier, step.name),
        first_awaits=list(step.awaits),
        awaits=list(step.awaits),
        needs_referee=step.needs_referee and not step.is_over,
        opened_at=now,
        deadline=deadline,
        due_at=deadline,
        answer_time=answer_time,
        is_open=not step.is_over,
    )
    save_snapshot(campaign.stream_id, opening.sequence, game)
    sheets = blank_sheets(opening)
    cache_sheets(sheets.values())
    save_tallies(campaign.stream_id, {opening.sequence: tally(game, sheets)})
    if kind == Opening.Kind.PLAYED:
        reschedule(opening, sheets, now)
    if opening.needs_referee:
        append(campaign.stream_id, [RefereeNeeded(opening=id)])
    if step.is_over:
        set_state(campaign, Campaign.State.FINISHED)
    elif campaign.state == Campaign.State.HELD:
        set_state(campaign, Campaign.State.OPEN)
    announce_work()
    return opening


def reopen_turn(annulled: Opening, id: uuid.UUID) -> Opening:
    """Straight after the event that annuls it. Its deadline counts only if the referee lets the clock run again."""
    campaign, now = annulled.campaign, timezone.now()
    game = game_now(campaign)
    step, is_played = game.step, annulled.kind == Opening.Kind.PLAYED
    deadline = deadline_for(campaign, step, annulled.turn, now, None) if is_played else now
    kept = tuple(
        KeptSheet(code, tuple(sheet.lines), sheet.is_ready, sheet.revision, sheet.ordered_at)
        for code, sheet in sheets_of(annulled).items()
    )
    event = TurnReopened(opening=id, turn=annulled.turn, awaits=step.awaits, sheets=kept)
    everyone = sorted(sheet.seat for sheet in kept)
    opening = campaign.openings.create(
        id=id,
        turn=annulled.turn,
        kind=annulled.kind,
        sequence=append(campaign.stream_id, [event]),
        first_sequence=annulled.began,
        step_kind=step.kind,
        step_name=step.name,
        replaces_id=annulled.replaces_id,
        first_awaits=annulled.first_awaits,
        awaits=list(step.awaits),
        needs_referee=step.needs_referee,
        opened_at=now,
        deadline=deadline,
        due_at=deadline,
        answer_time=_answer_time(step, deadline, now) if is_played else None,
        locked=everyone,
        reminded=everyone,
    )
    save_snapshot(campaign.stream_id, opening.sequence, game)
    sheets = blank_sheets(opening)
    apply_to_sheets(sheets, event)
    cache_sheets(sheets.values())
    return opening


def _is_for_people(campaign: Campaign, game: Game) -> bool:
    step = game.step
    if step.needs_referee or campaign.seats.filter(code__in=step.awaits, holder__isnull=False).exists():
        return True
    return any(players_in(campaign, engagement) for engagement in engagements_in(campaign, game))


def _recall(campaign: Campaign, game: Game, earlier: list[Opening]) -> None:
    if annulled := [event for each in earlier if each.step_name == game.step.name for event in events_around(each)]:
        append(campaign.stream_id, game.play(game.ruleset.recall(game.state, annulled)))


def _answer_time(step: Step, deadline: datetime, now: datetime) -> timedelta | None:
    return min(DAY, (deadline - now) / 4) if step.window else None
