"""Keeping a campaign's battles in step with it. Callers hold the parent's lock, and these take the children's."""

from django.utils import timezone

from campaign.journal.chain import append
from campaign.roster.models import Campaign
from campaign.roster.services import lock_campaign
from campaign.turns import deadlines
from campaign.turns.battles.closing import void
from campaign.turns.battles.events import BattleRetimed, VoidCause
from campaign.turns.battles.founding import open_battle
from campaign.turns.battles.pace import turn_deadline
from campaign.turns.battles.selectors import engagements_in, open_links, players_in
from campaign.turns.models import Link, Opening
from campaign.turns.selectors import current_opening, game_now
from campaign.turns.sheets import sheets_of
from campaign.turns.signals import announce_work
from campaign.turns.timetable import holidays_of
from rules.kernel.game import Game

State = Campaign.State


def follow_battles(opening: Opening, game: Game | None = None) -> None:
    """After anything that may change what the current opening offers, or its clock. Safe to repeat."""
    parent = opening.campaign
    is_taking = opening.is_open and opening.is_window and opening.review_ends_at is None
    engagements = engagements_in(parent, game or game_now(parent)) if is_taking else ()
    offered = {engagement.id for engagement in engagements}
    playing, has_changed = [], False
    for link in list(open_links(parent.id)):
        if link.opening_id == opening.id and link.name in offered:
            playing.append(link)
        else:
            void(link, _why_void(link, opening, is_taking=is_taking))
            has_changed = True
    known = set(opening.links.values_list("name", flat=True)) if engagements else set()
    for engagement in engagements:
        players = set() if engagement.id in known else players_in(parent, engagement)
        # An annulled turn is played again as it was.
        if players and players.isdisjoint(opening.locked):
            playing.append(open_battle(opening, engagement))
            has_changed = True
    for link in playing:
        _follow_clock(link, opening)
    if has_changed and is_taking:
        deadlines.reschedule(opening, sheets_of(opening), timezone.now())
        announce_work()


def _why_void(link: Link, current: Opening, *, is_taking: bool) -> VoidCause:
    if link.opening.annulled_at:
        return "annulled"
    if not current.is_open:
        return "ended"
    return "withdrawn" if is_taking and link.opening_id == current.id else "late"


def _follow_clock(link: Link, window: Opening) -> None:
    if link.child_id is None:
        return
    child = lock_campaign(link.child_id)
    opening, was_paused = current_opening(child), child.state == State.PAUSED
    is_running = opening.is_open and child.hold_cause != Campaign.Hold.ANNULLED
    if window.campaign.state == State.PAUSED:
        if is_running and not was_paused:
            append(child.stream_id, [BattleRetimed(opening=opening.id, is_paused=True)])
            deadlines.set_state(child, State.PAUSED)
        return
    gained = window.deadline - link.closes_at
    if not (gained or was_paused):
        return
    Link.objects.filter(id=link.id).update(closes_at=window.deadline)
    deadline = None
    if is_running and opening.kind == Opening.Kind.PLAYED:
        # The open turn gets all the time gained, since whoever asked for it may be away. What it leaves is shared.
        step, now = game_now(child).step, timezone.now()
        deadline = turn_deadline(child, step, opening.turn, holidays_of(child), now, opening.deadline + gained)
        if window.deadline < link.closes_at and not was_paused:
            deadline = min(deadline, opening.deadline)
    if was_paused or deadline not in (None, opening.deadline):
        append(child.stream_id, [BattleRetimed(opening=opening.id, deadline=deadline)])
        if was_paused:
            deadlines.set_state(child, State.OPEN)
        if deadline:
            deadlines.set_deadline(opening, deadline)
        announce_work()
