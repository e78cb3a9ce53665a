"""Closing one turn and opening the next. Callers hold the campaign lock."""

import uuid
from typing import Literal

from django.utils import timezone

from campaign.journal.chain import append
from campaign.journal.snapshots import save_snapshot
from campaign.roster.models import Campaign
from campaign.turns.deadlines import set_state
from campaign.turns.events import BotTurnOpened, CampaignFinished, Opened, TurnOpened, TurnResolved
from campaign.turns.models import Opening, Resolution
from campaign.turns.schedules import read_schedule
from campaign.turns.sheets import blank_sheets, cache_sheets
from campaign.turns.signals import announce_work
from rules.kernel.game import Game


def close_turn(opening: Opening, game: Game, by: Literal["schedule", "referee", "act"]) -> Opening:
    """`game` has moved on to its next step, whose opening is returned."""
    Resolution.objects.create(opening=opening, at=timezone.now())
    append(opening.campaign.stream_id, [TurnResolved(opening=opening.id, by=by)])
    opening.is_open = False
    opening.save(update_fields=["is_open"])
    return open_turn(opening.campaign, game, after=opening)


def open_turn(campaign: Campaign, game: Game, after: Opening | None = None) -> Opening:
    step, now, id, turn = game.step, timezone.now(), uuid.uuid4(), after.turn + 1 if after else 1
    deadline = due_at = now
    event: Opened
    if step.winners is not None:
        kind = Opening.Kind.FINAL
        event = CampaignFinished(opening=id, turn=turn, winners=step.winners, secret=campaign.secret_hex)
    elif campaign.seats.filter(code__in=step.awaits, holder__isnull=False).exists():
        kind = Opening.Kind.PLAYED
        deadline = read_schedule(campaign.schedule).next_deadline(now, step.share, after.deadline if after else None)
        due_at = deadline + campaign.grace
        event = TurnOpened(opening=id, turn=turn, awaits=step.awaits, deadline=deadline)
    else:
        kind = Opening.Kind.BOTS
        event = BotTurnOpened(opening=id, turn=turn, awaits=step.awaits)

    opening = campaign.openings.create(
        id=id,
        turn=turn,
        kind=kind,
        sequence=append(campaign.stream_id, [event]),
        awaits=list(step.awaits),
        opened_at=now,
        deadline=deadline,
        due_at=due_at,
        is_open=not step.is_over,
    )
    save_snapshot(campaign.stream_id, opening.sequence, game)
    cache_sheets(blank_sheets(opening).values())
    if step.is_over:
        set_state(campaign, Campaign.State.FINISHED)
    elif campaign.state == Campaign.State.HELD:
        set_state(campaign, Campaign.State.OPEN)
    announce_work()
    return opening
