"""The referee's hand on the clock: pausing, resuming, moving a deadline, and resolving now."""

from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.mail import forcing
from campaign.referee.acts import Impossible, Warrant, acting
from campaign.roster.models import Campaign
from campaign.roster.services import lock_campaign
from campaign.turns import deadlines
from campaign.turns.events import HoldCause, TurnHeld
from campaign.turns.models import Opening
from campaign.turns.referee_events.timing import CampaignPaused, CampaignResumed, DeadlineSet, TurnForced
from campaign.turns.referee_events.undoing import TurnRerun
from campaign.turns.schedules import LONGEST, whole_second
from campaign.turns.selectors import current_opening, service_events_after
from campaign.turns.sheets import sheets_of
from campaign.turns.timetable import clock_of, deadline_on_resuming, holidays_of

State = Campaign.State


class NowHeld(Impossible):
    """The turn could not be resolved, and has to be held."""

    def __init__(self, hold: HoldCause) -> None:
        super().__init__(_("The turn is held, and has not resolved. The desk says why."))
        self.hold = hold


def takes_orders(opening: Opening) -> bool:
    return opening.kind == Opening.Kind.PLAYED and opening.review_ends_at is None


def pause(warrant: Warrant) -> None:
    with acting(warrant, needs_reason=False, not_in_battle=True) as act:
        _refuse_if_annulled(act.campaign)
        if act.campaign.state == State.PAUSED:
            raise Impossible(_("The campaign is paused already."))
        act.record(CampaignPaused)
        deadlines.set_state(act.campaign, State.PAUSED)


def resume(warrant: Warrant, deadline: datetime | None = None) -> None:
    """With no `deadline`, the time that was left is given back."""
    with acting(warrant, needs_reason=False, not_in_battle=True) as act:
        opening, now = act.opening, timezone.now()
        if act.campaign.state != State.PAUSED:
            raise Impossible(_("The campaign is not paused."))
        if deadline:
            deadline = _checked(opening, deadline, "deadline")
        elif takes_orders(opening):
            deadline = deadline_on_resuming(opening, now)
        elif opening.review_ends_at:
            opening.review_ends_at += now - clock_of(opening, now)
            deadlines.reschedule(opening, sheets_of(opening), now)
        act.record(CampaignResumed, deadline=deadline)
        deadlines.set_state(act.campaign, State.OPEN)
        if deadline:
            deadlines.set_deadline(opening, deadline)


def extend(warrant: Warrant, length: timedelta | None = None, deadline: datetime | None = None) -> None:
    """By a `length`, counted from now if the deadline has passed, or to a `deadline`, which may be sooner."""
    with acting(warrant, needs_reason=False) as act:
        opening, campaign = act.opening, act.campaign
        _refuse_if_annulled(campaign)
        if campaign.state == State.PAUSED:
            raise Impossible(_("The campaign is paused. Resume it, with the deadline that you want."))
        if length and not deadline:
            deadline = whole_second(holidays_of(campaign).after(max(opening.deadline, timezone.now()), length))
        elif length or not deadline:
            raise Impossible(_("Give either a length of time or a date, and not both."), "deadline")
        deadline = _checked(opening, deadline, "length" if length else "deadline")
        if deadline == opening.deadline and campaign.state == State.OPEN:
            raise Impossible(_("That is the deadline already."), "deadline")
        act.record(DeadlineSet, turn=opening.turn, before=opening.deadline, deadline=deadline)
        deadlines.set_state(campaign, State.OPEN)
        deadlines.set_deadline(opening, deadline)


def _checked(opening: Opening, deadline: datetime, field: str) -> datetime:
    now = timezone.now()
    if not takes_orders(opening):
        raise Impossible(_("This turn takes no more orders, so it cannot be given another deadline."))
    if deadline <= now:
        raise Impossible(_("That time has passed. Choose a later one."), field)
    if deadline > now + LONGEST:
        raise Impossible(_("A deadline is at most a year away. For a longer break, pause the campaign."), field)
    if holidays_of(opening.campaign).covers(deadline):
        raise Impossible(_("That day is a holiday. Choose another, or call the holiday off."), field)
    return deadline.astimezone(UTC)


def _refuse_if_annulled(campaign: Campaign) -> None:
    if campaign.hold_cause == Campaign.Hold.ANNULLED:
        raise Impossible(_("This turn was annulled, and its clock is stopped. Run it again, or unlock its sheets."))


def resolve(warrant: Warrant, past_hold: bool = False, *, even_if_annulled: bool = False) -> None:
    """`past_hold` says that the referee knows of the hold that `warrant.campaign` is under. Any other is news."""
    known = warrant.campaign.hold_cause if past_hold else ""
    mailbox = forcing.read_waiting_mail(warrant.campaign.id)
    try:
        with acting(warrant, needs_reason=False) as act:
            if not even_if_annulled:
                _refuse_if_annulled(act.campaign)
            if act.campaign.hold_cause not in ("", known):
                raise Impossible(_("The turn is held, and has not resolved. The desk says why."))
            if act.campaign.hold_cause == Campaign.Hold.ANNULLED:
                act.record(TurnRerun)
            else:
                act.record(TurnForced, turn=act.opening.turn)
            outcome = forcing.force(act.opening, mailbox)
            if outcome == "held":
                raise NowHeld(_last_hold(act.opening))
            if outcome != "resolved":
                raise Impossible(_("Mail is still being read, so the turn has not resolved. Try again in a moment."))
    except NowHeld as refusal:
        # The act was rolled back, so that the record never says that it was done. The hold went with it.
        with transaction.atomic():
            opening = current_opening(lock_campaign(warrant.campaign.id))
            if opening.id == warrant.opening:
                deadlines.hold(opening, refusal.hold)
        raise


def _last_hold(opening: Opening) -> HoldCause:
    events = (record.event for record in service_events_after(opening.campaign, opening.sequence))
    return [event.cause for event in events if isinstance(event, TurnHeld)][-1]
