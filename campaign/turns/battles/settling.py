"""Taking a child's end to its parent, exactly once.

A child ends in a transaction of its own, which never waits for the parent's lock. Its link stays open until the
result is in the parent's journal, so whatever stops in between, the heartbeat finds it again.
"""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

import msgspec
from django.db import Error as DatabaseFailure
from django.db import transaction
from django.utils import timezone

from campaign.journal.reading import entries_tagged, events_of
from campaign.roster.models import Campaign
from campaign.roster.services import lock_campaign
from campaign.turns.acts import BATTLE, Reaction
from campaign.turns.battles.closing import close_link, void
from campaign.turns.battles.events import BattleConceded, VoidCause
from campaign.turns.battles.following import follow_battles
from campaign.turns.battles.selectors import links_to_tend, open_links
from campaign.turns.deadlines import reschedule
from campaign.turns.events import SERVICE_CODEC, ActSubmitted, SheetSubmitted
from campaign.turns.models import Link, Opening
from campaign.turns.referee_events.fixing import OrdersEntered, OverrideMade
from campaign.turns.referee_events.timing import CampaignEnded
from campaign.turns.selectors import current_opening, game_now
from campaign.turns.sheets import sheets_of
from rules.kernel.engagements import ATTACKER, DEFENDER, Result
from rules.kernel.events import Event, tag_of

log = logging.getLogger(__name__)

LONGEST_WAIT = timedelta(hours=1)  # of a window for its children, so that one which is stuck cannot stop the campaign
_PLAY: list[type[Event]] = [SheetSubmitted, ActSubmitted, OrdersEntered, OverrideMade, CampaignEnded, BattleConceded]


def tend_battles(parent_id: int) -> None:
    """For the heartbeat. Safe to repeat and to race. Most calls find nothing, and are spared the lock."""
    if links_to_tend(parent_id).exists():
        with transaction.atomic():
            parent = lock_campaign(parent_id)
            settle_battles(parent)
            follow_battles(current_opening(parent))


def settle_battles(parent: Campaign) -> None:
    """The caller holds the parent's lock. Those of the children are kept too, so that none can end unseen."""
    for id in list(open_links(parent.id).values_list("id", flat=True)):
        # One result may close the window, and the other links with it.
        if (link := open_links(parent.id).filter(id=id).first()) is None:
            continue
        child = lock_campaign(link.child_id) if link.child_id else None
        if child is None or child.state == Campaign.State.FINISHED:
            _settle(parent, link, child)


def is_child_behind(window: Opening, has_unread: Callable[[int, datetime], bool]) -> bool:
    """Whether a child has yet to deal with what came before the window's close, which may be its last move."""
    if not window.is_window or timezone.now() > window.due_at + LONGEST_WAIT:
        return False
    running = Opening.objects.filter(is_open=True, campaign__link__opening=window, campaign__state=Campaign.State.OPEN)
    return any(
        each.due_at <= max(window.due_at, each.opened_at) or has_unread(each.campaign_id, window.due_at)
        for each in running
    )


def _settle(parent: Campaign, link: Link, child: Campaign | None) -> None:
    if child and _tried(parent, lambda: _take_in(parent, link, result_of(child), "unplayed")):
        return
    if not _tried(parent, lambda: _take_in(parent, link, None, "failed")):
        void(link, "failed")
        opening = current_opening(parent)
        reschedule(opening, sheets_of(opening), timezone.now())


def _tried(parent: Campaign, work: Callable[[], None]) -> bool:
    try:
        with transaction.atomic():
            work()
    except DatabaseFailure:
        raise  # no fault of the rules: the next beat tries again
    except Exception:
        log.exception("The rules failed on the end of a battle of %s.", parent, extra={"campaign": parent.slug})
        parent.refresh_from_db()
        return False
    return True


def _take_in(parent: Campaign, link: Link, result: Result | None, otherwise: VoidCause) -> None:
    opening, game = current_opening(parent), game_now(parent)
    reaction, rules = Reaction(opening, game, BATTLE), game.ruleset
    events = rules.settle(game.state, link.name, result) if result else rules.fall_back(game.state, link.name)
    reaction.record(close_link(link, result=result, cause=None if result else otherwise), game.play(events))
    reaction.settle(sheets_of(opening), timezone.now())


def result_of(child: Campaign) -> Result | None:
    """Of a child that has ended. None if no person took part: two silent armies have not fought to a draw."""
    found = entries_tagged(child.stream_id, map(tag_of, _PLAY))
    played = [event for event in events_of(found, SERVICE_CODEC) if _is_a_persons(event)]
    if not played:
        return None
    game = game_now(child)
    if (battlefield := game.ruleset.battlefield) is None:
        raise LookupError(f"{child.ruleset} no longer hosts battles")
    conceded = next((event for event in played if isinstance(event, BattleConceded)), None)
    if conceded is None:
        return battlefield.result(game.state)
    if not game.step.is_over:
        game.play(game.ruleset.end(game.state))  # only to count the losses: it is not journalled
    so_far = battlefield.result(game.state) if game.step.is_over else Result(winner=None, scale="draw", losses=(0, 0))
    winner = DEFENDER if conceded.seat == "S1" else ATTACKER
    is_worse = (so_far.winner, so_far.scale) == (winner, "massacre")
    return msgspec.structs.replace(so_far, winner=winner, scale="massacre" if is_worse else "major", is_conceded=True)


def _is_a_persons(event: Event) -> bool:
    return not isinstance(event, SheetSubmitted | ActSubmitted) or event.author is not None
