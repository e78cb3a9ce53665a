"""Ending a child before its game does, and closing its link."""

import uuid

import msgspec
from django.utils import timezone

from campaign.journal.chain import append
from campaign.journal.reading import entries, events_of
from campaign.roster.models import Campaign, Seat
from campaign.roster.services import lock_campaign
from campaign.turns.battles.events import BattleClosed, BattleConceded, VoidCause
from campaign.turns.battles.selectors import links_of
from campaign.turns.deadlines import set_state
from campaign.turns.events import SERVICE_CODEC, CampaignFinished
from campaign.turns.models import Link, Opening
from campaign.turns.openings import close_turn, mark_resolved
from campaign.turns.selectors import current_opening, game_now
from campaign.turns.signals import announce_work
from rules.kernel.engagements import Result
from rules.kernel.events import tag_of


def concede(opening: Opening, seat: Seat) -> None:
    """The caller holds the child's lock, and only that: the heartbeat takes the result to the parent."""
    child, game = opening.campaign, game_now(opening.campaign)
    surrender = game.play(game.ruleset.resign(game.state, seat.code))
    append(child.stream_id, [BattleConceded(opening=opening.id, seat=seat.code), *surrender])
    if game.step.is_over:
        close_turn(opening, game, "act")
    else:
        _cut_short(opening, winners=tuple(child.seats.exclude(id=seat.id).values_list("code", flat=True)))


def void(link: Link, cause: VoidCause) -> None:
    """The caller holds the parent's lock."""
    append(link.opening.campaign.stream_id, [close_link(link, cause=cause)])


def void_results_after(parent: Campaign, back_to: int) -> None:
    """An annulment goes back to that sequence. A result from before it stands, like one from the table."""
    found = entries(parent.stream_id, after=back_to - 1).filter(tag=tag_of(BattleClosed))
    closings = [event for event in events_of(found, SERVICE_CODEC) if isinstance(event, BattleClosed)]
    undone = {(event.offered_in, event.engagement) for event in closings}
    for link in links_of(parent).filter(state=Link.State.SETTLED) if undone else ():
        if (link.opening_id, link.name) in undone:
            void(link, "annulled")


def close_link(link: Link, *, result: Result | None = None, cause: VoidCause | None = None) -> BattleClosed:
    """The caller holds the parent's lock, and journals the event there."""
    closed = BattleClosed(offered_in=link.opening_id, engagement=link.name, result=result, cause=cause)
    if link.child_id:
        child = lock_campaign(link.child_id)
        if (opening := current_opening(child)).is_open:
            _cut_short(opening, winners=())
        append(child.stream_id, [closed])
    Link.objects.filter(id=link.id).update(**fields_after(closed))
    announce_work()
    return closed


def fields_after(closed: BattleClosed) -> dict[str, object]:
    state = Link.State.SETTLED if closed.result else Link.State.VOID
    return {"state": state, "outcome": msgspec.to_builtins(closed.result), "cause": closed.cause or ""}


def _cut_short(opening: Opening, winners: tuple[str, ...]) -> None:
    """The game is not asked: it would name a winner on points, and it may be what failed."""
    child, now, id, turn = opening.campaign, timezone.now(), uuid.uuid4(), opening.turn + 1
    mark_resolved(opening, "act")
    finished = CampaignFinished(opening=id, turn=turn, winners=winners, secret=child.secret_hex)
    child.openings.create(
        id=id,
        turn=turn,
        kind=Opening.Kind.FINAL,
        sequence=append(child.stream_id, [finished]),
        opened_at=now,
        deadline=now,
        due_at=now,
        is_open=False,
    )
    set_state(child, Campaign.State.FINISHED)
    announce_work()
