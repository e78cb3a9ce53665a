"""Closing one turn and opening the next. Callers hold the campaign lock."""

import uuid
from typing import Literal

from django.utils import timezone

from campaign.journal.chain import append
from campaign.journal.snapshots import save_snapshot
from campaign.journal.tallies import save_tallies, tally
from campaign.roster.models import Campaign
from campaign.turns.absences import count_absences
from campaign.turns.deadlines import reschedule, set_state
from campaign.turns.events import BotTurnOpened, CampaignFinished, Opened, RefereeNeeded, TurnOpened, TurnResolved
from campaign.turns.models import Opening, Resolution
from campaign.turns.schedules import DAY
from campaign.turns.sheets import blank_sheets, cache_sheets
from campaign.turns.signals import announce_work
from campaign.turns.timetable import deadline_for
from rules.kernel.game import Game


def close_turn(opening: Opening, game: Game, by: Literal["schedule", "referee", "act"]) -> Opening:
    """`game` has moved on to its next step, whose opening is returned."""
    Resolution.objects.create(opening=opening, at=timezone.now())
    append(opening.campaign.stream_id, [TurnResolved(opening=opening.id, by=by)])
    opening.is_open = False
    opening.save(update_fields=["is_open"])
    count_absences(opening)
    return open_turn(opening.campaign, game, after=opening)


def open_turn(campaign: Campaign, game: Game, after: Opening | None = None) -> Opening:
    step, now, id, turn = game.step, timezone.now(), uuid.uuid4(), after.turn + 1 if after else 1
    deadline, answer_time = now, None
    event: Opened
    if step.winners is not None:
        kind = Opening.Kind.FINAL
        event = CampaignFinished(opening=id, turn=turn, winners=step.winners, secret=campaign.secret_hex)
    elif step.needs_referee or campaign.seats.filter(code__in=step.awaits, holder__isnull=False).exists():
        kind = Opening.Kind.PLAYED
        deadline = deadline_for(campaign, step, now, after)
        answer_time = min(DAY, (deadline - now) / 4) if step.window else None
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
