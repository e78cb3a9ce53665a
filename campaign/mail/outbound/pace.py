"""When mail that is not urgent goes, and how fast one address is answered."""

from datetime import UTC, datetime, time, timedelta

from django.utils import timezone

from campaign.mail.models import OutgoingMail
from campaign.roster.models import Person
from campaign.turns.models import Opening
from campaign.turns.selectors import current_opening

Status = OutgoingMail.Status

DAY = timedelta(days=1)
MORNING, NOON = time(8), time(12)
# The first is faster than a person types. The second is for a slow loop with a robot that does not say it is one.
LIMITS = ((20, timedelta(minutes=10)), (100, DAY))


def next_morning(person: Person, after: datetime) -> datetime:
    today = after.astimezone(person.tzinfo).date()
    mornings = (datetime.combine(day, MORNING, person.tzinfo).astimezone(UTC) for day in (today, today + DAY))
    return next(morning for morning in mornings if morning > after)


def last_call(opening: Opening, longest: timedelta) -> datetime:
    """A quarter of the turn before its deadline, or `longest` if that is less."""
    return opening.deadline - min((opening.deadline - opening.opened_at) / 4, longest)


def answers_resume_at(mail: OutgoingMail) -> datetime | None:
    """None if this mail's address may be answered now."""
    now = timezone.now()
    recent = OutgoingMail.objects.filter(person=mail.person, created_at__gt=now - DAY, created_at__lte=now)
    # A new turn starts a new count: no loop can bring one about, and a fast game needs it.
    last_report = recent.filter(key__startswith="report ").order_by("id").values_list("id", flat=True).last()
    answers = recent.filter(to=mail.to, is_answer=True, id__gt=last_report or 0)
    gone = answers.exclude(status__in=(Status.DEFERRED, Status.MERGED))
    times = list(gone.order_by("-created_at").values_list("created_at", flat=True))
    until = max((times[most - 1] + span for most, span in LIMITS if len(times) >= most), default=now)
    if until <= now:
        return None
    # A refused line must be heard of while it can still be put right.
    call = last_call(current_opening(mail.opening.campaign), timedelta(hours=1))
    return min(until, call) if call > now else until
