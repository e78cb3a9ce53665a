"""Spending a seat's own allowance of extra time. The journal alone says what has been spent."""

from collections import defaultdict
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.journal.chain import append
from campaign.journal.reading import entries, events_of
from campaign.roster.models import Campaign, Seat
from campaign.roster.services import lock_campaign
from campaign.turns import deadlines
from campaign.turns.battles.selectors import is_fighting
from campaign.turns.events import SERVICE_CODEC, DeadlineExtended
from campaign.turns.models import Opening
from campaign.turns.receipts import Extension
from campaign.turns.sheets import record_sheets, sheets_of, submission_of
from campaign.turns.signals import announce_work
from campaign.turns.timetable import holidays_of
from rules.kernel.events import tag_of
from rules.kernel.languages import all_of
from rules.kernel.seats import SeatId


class NotExtended(Exception):
    """The text says why, in the language being spoken."""


@transaction.atomic
def extend(*, seat: Seat, opening: Opening, length: timedelta, received_at: datetime) -> Extension:
    """`length` is all that the seat wants in this turn, so asking twice spends once. Raises NotExtended."""
    campaign = lock_campaign(seat.campaign_id)
    opening = campaign.openings.get(id=opening.id)
    left = extra_time_left(campaign)[seat.code]
    own = [event for event in _extensions(campaign, opening.sequence) if event.seat == seat.code]
    taken = timedelta(seconds=sum(event.seconds for event in own if event.opening == opening.id))
    if length <= taken:
        return Extension(timedelta(), taken, left)
    if campaign.state == Campaign.State.PAUSED:
        raise NotExtended(_("The campaign is paused and no deadline is running, so you keep your extra time."))
    if not opening.is_open or received_at > opening.deadline:
        raise NotExtended(_("The deadline had passed when this arrived. Only the referee can give more time now."))
    if campaign.parent:
        cause = _("A battle shares its campaign's time. Send EXTEND in reply to a mail whose subject has %(subject)s.")
        raise NotExtended(cause % {"subject": campaign.parent.tag})
    if seat.code not in opening.awaits and not is_fighting(seat):
        raise NotExtended(_("This turn does not wait for orders from you."))
    if not left:
        raise NotExtended(_("You have no extra time left. Only the referee can give more."))
    if (added := length - taken) > left:
        raise NotExtended(_("You can extend this turn by at most %(length)s.") % {"length": in_words(taken + left)})

    opening.deadline = holidays_of(campaign).after(opening.deadline, added)
    seconds = int(added.total_seconds())
    extended = DeadlineExtended(opening=opening.id, seat=seat.code, deadline=opening.deadline, seconds=seconds)
    append(campaign.stream_id, [extended])
    sheets = sheets_of(opening)
    # An earlier READY would let the others close the turn on the very player who has paid for time.
    if (sheet := sheets[seat.code]).is_ready:
        record_sheets(opening, sheets, [submission_of(sheet, sheet.lines, received_at)])
    deadlines.reschedule(opening, sheets, received_at)
    announce_work()
    return Extension(added, length, left - added)


def extra_time_left(campaign: Campaign) -> dict[SeatId, timedelta]:
    left: dict[SeatId, timedelta] = defaultdict(lambda: campaign.extra_time)
    for event in _extensions(campaign):
        # The referee may have cut the allowance since.
        left[event.seat] = max(left[event.seat] - timedelta(seconds=event.seconds), timedelta())
    return left


def _extensions(campaign: Campaign, after: int = 0) -> list[DeadlineExtended]:
    found = entries(campaign.stream_id, after=after).filter(tag=tag_of(DeadlineExtended))
    return [event for event in events_of(found, SERVICE_CODEC) if isinstance(event, DeadlineExtended)]


def in_words(length: timedelta) -> str:
    """Exact, since a rounded allowance would promise time that is not there."""
    days, hours, minutes, seconds = length.days, length.seconds // 3600, length.seconds // 60 % 60, length.seconds % 60
    parts = (
        (days, ngettext("%(count)s day", "%(count)s days", days)),
        (hours, ngettext("%(count)s hour", "%(count)s hours", hours)),
        (minutes, ngettext("%(count)s minute", "%(count)s minutes", minutes)),
        (seconds, ngettext("%(count)s second", "%(count)s seconds", seconds)),
    )
    return all_of(words % {"count": count} for count, words in parts if count)
