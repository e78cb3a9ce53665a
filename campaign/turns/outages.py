"""Giving back the time that an outage took from a turn. Callers hold the campaign lock."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from campaign.turns.events import DeadlinePutOff
from campaign.turns.models import Opening
from campaign.turns.schedules import whole_second
from campaign.turns.selectors import service_events_after
from campaign.turns.timetable import holidays_of
from campaign.turns.uptime import Break

RETRY_TIME = timedelta(hours=1)  # within which most mail servers try again
MOST_PUT_OFF = 2  # times in a turn. Then it is held: something is wrong that waiting does not mend.


def fair_deadline(opening: Opening, breaks: Sequence[Break], now: datetime) -> datetime | None:
    """None if the service has since been back for long enough.

    That is as long as it was away, since mail servers wait longer the longer they have failed, but at least the
    time of one retry, and at most half a turn.
    """
    closes_at = max(opening.deadline, opening.due_at)
    if not (breaks := [each for each in breaks if each.began < closes_at]):
        return None
    given, holidays = deadlines_of(opening) or [(opening.opened_at, opening.deadline)], holidays_of(opening.campaign)
    most = holidays.between(*given[0]) / 2
    least = min(RETRY_TIME, most)
    # Whoever set the deadline after an outage has allowed for it. Later events may only repeat that deadline.
    set_at = next((at for at, deadline in given if deadline == opening.deadline), opening.opened_at)
    recovered = [ended + min(max(ended - began, least), most) for began, ended in breaks if ended > set_at]
    if max(recovered, default=closes_at) <= closes_at:
        return None
    return whole_second(holidays.after(now, max(max(recovered) - now, least)))


def may_put_off(opening: Opening) -> bool:
    events = [record.event for record in service_events_after(opening.campaign, opening.sequence)]
    return sum(isinstance(event, DeadlinePutOff) and event.cause == "outage" for event in events) < MOST_PUT_OFF


def deadlines_of(opening: Opening) -> list[tuple[datetime, datetime]]:
    """When the turn was given a deadline, and which, in the journal's order."""
    records = service_events_after(opening.campaign, opening.sequence - 1)
    return [(at, deadline) for _sequence, at, event in records if (deadline := getattr(event, "deadline", None))]
