"""Mail that goes by the clock: reminders, digests, and what was deferred. Safe to repeat and to race."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, Min, OuterRef, QuerySet
from django.utils import timezone

from campaign.mail.models import Digest, OutgoingMail, Reminder
from campaign.mail.outbound import deferred, pace
from campaign.mail.outbound.bounces import lock_person
from campaign.mail.outbound.letters import post
from campaign.reports.reminders import digest_report, orders_due_report
from campaign.roster.languages import speaking
from campaign.roster.models import Address, Campaign, Person, Seat
from campaign.turns.models import Opening
from campaign.turns.selectors import seats_owing

Kind, Subscription = OutgoingMail.Kind, OutgoingMail.Subscription

SHORTEST_TURN = timedelta(minutes=5)  # that has a reminder without being asked for one
TIME_TO_ANSWER = timedelta(hours=1)  # a digest that comes closer than this to a deadline is no warning of it


def people_due() -> list[int]:
    """Each is named by the id of one of their addresses, since a job's ids are whole numbers."""
    now = timezone.now()
    people = {seat.holder_id for _opening, seat in _to_remind(now, Seat.objects.all())}
    people |= {mail.person_id for mail in deferred.waiting().defer("gist") if deferred.is_due(mail, now)}
    readers = Person.objects.filter(takes_digest=True).select_related("digest")
    people |= {person.id for person in readers if _digest_day(person, now)}
    if not people:
        return []
    addresses = Address.objects.filter(person__in=people).values("person").annotate(first=Min("id"))
    return sorted(addresses.values_list("first", flat=True))


@transaction.atomic
def remind(id: int) -> None:
    if (address := Address.objects.filter(id=id).first()) is None:
        return
    person, now = lock_person(address.person), timezone.now()
    deferred.release(person)
    with speaking(person.language):
        if day := _digest_day(person, now):
            _post_digest(person, day, now)
        for opening, seat in list(_to_remind(now, person.seats.all())):
            Reminder.objects.create(opening=opening, seat=seat, deadline=opening.deadline)
            if seat in seats_owing(opening):
                key = f"reminder {opening.id} {seat.code} {opening.deadline.isoformat()}"
                report = orders_due_report(opening, seat, person.zone)
                post(key, Kind.REMINDER, opening, seat, report, subscription=Subscription.REMINDERS)


def reminder_time(opening: Opening) -> datetime | None:
    lead, length = opening.campaign.reminder, opening.deadline - opening.opened_at
    if lead is None:
        return pace.last_call(opening, pace.DAY) if length >= SHORTEST_TURN else None
    # In a turn that is too short for it, the reminder would come with the report.
    return opening.deadline - (lead if lead < length else length / 2) if lead else None


def _running(now: datetime) -> QuerySet[Opening]:
    openings = Opening.objects.filter(is_open=True, deadline__gt=now, campaign__state=Campaign.State.OPEN)
    return openings.select_related("campaign").order_by("deadline", "campaign_id")


def _to_remind(now: datetime, seats: QuerySet[Seat]) -> Iterator[tuple[Opening, Seat]]:
    """Two queries, however many campaigns there are: the heartbeat asks every second. Windows have their own."""
    openings = _running(now).filter(answer_time=None, campaign__in=seats.values("campaign"))
    near = {opening.campaign_id: opening for opening in openings if (at := reminder_time(opening)) and at <= now}
    if not near:
        return
    done = Reminder.objects.filter(seat=OuterRef("id"), opening__is_open=True, deadline=F("opening__deadline"))
    wanting = seats.filter(campaign__in=near, holder__takes_reminders=True, has_caretaker=False)
    for seat in wanting.filter(~Exists(done)).select_related("holder"):
        opening, person = near[seat.campaign_id], seat.holder
        if person and not (person.takes_digest and pace.next_morning(person, now) + TIME_TO_ANSWER < opening.deadline):
            yield opening, seat


def _digest_day(person: Person, now: datetime) -> date | None:
    """Today, if it is morning where they are and they have not had it."""
    local = now.astimezone(person.tzinfo)
    had_it = hasattr(person, "digest") and person.digest.day >= local.date()
    return local.date() if person.takes_digest and pace.MORNING <= local.time() < pace.NOON and not had_it else None


def _post_digest(person: Person, day: date, now: datetime) -> None:
    Digest.objects.update_or_create(person=person, defaults={"day": day})
    openings = _running(now).filter(campaign__in=person.seats.values("campaign"))
    due = [(opening, seat) for opening in openings for seat in seats_owing(opening) if seat.holder_id == person.id]
    for opening, seat in due:
        Reminder.objects.get_or_create(opening=opening, seat=seat, deadline=opening.deadline)
    if due:
        report = digest_report(due, person.zone)
        post(f"digest {person.id} {day}", Kind.REMINDER, *due[0], report, subscription=Subscription.DIGEST)
