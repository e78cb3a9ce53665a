"""A person's deadlines as a feed. Its link is signed, and can do nothing else."""

from datetime import timedelta

from django.contrib import messages
from django.core.signing import BadSignature, Signer
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from icalendar import Calendar, Event, vDuration

from campaign.mail.addresses import our_domain
from campaign.roster.languages import speaking
from campaign.roster.models import Person
from campaign.roster.services import reset_calendar
from campaign.turns.agenda import Commitment, commitments_of
from campaign.web.access import signed_in, site_url

REFRESH = timedelta(hours=1)


def calendar_url(request: HttpRequest, person: Person) -> str:
    secret = _signer().sign(f"{person.id.hex}.{person.calendar_resets}")
    return site_url(request) + reverse("calendar", args=[secret])


@require_safe
def feed(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        person_id, resets = _signer().unsign(secret).split(".")
    except BadSignature:
        raise Http404 from None
    person = get_object_or_404(Person, id=person_id, calendar_resets=resets)
    calendar = Calendar({"prodid": "-//Vedette//Deadlines//EN", "version": "2.0", "x-wr-calname": "Vedette"})
    calendar.add("refresh-interval", vDuration(REFRESH), parameters={"value": "DURATION"})
    calendar.add("x-published-ttl", vDuration(REFRESH))
    with speaking(person.language):
        for commitment in commitments_of(person):
            if commitment.is_due:
                calendar.add_component(_event(commitment, site_url(request)))
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")


@require_POST
@signed_in
def reset(request: HttpRequest, person: Person) -> HttpResponse:
    reset_calendar(person)
    messages.success(request, _("Your calendar has a new link. The old one no longer works."))
    return redirect("settings")


def _event(commitment: Commitment, site: str) -> Event:
    seat, opening = commitment.seat, commitment.opening
    url = site + reverse("room", args=[seat.campaign.slug, seat.code])
    names = {"campaign": seat.campaign.name, "seat": seat.name, "turn": opening.turn}
    event = Event()
    event.add("uid", f"{opening.id}.{seat.code}@{our_domain()}")
    event.add("dtstamp", timezone.now())  # of two copies of an event, a calendar keeps the later
    event.add("dtstart", opening.deadline)
    event.add("dtend", opening.deadline + timedelta(minutes=1))
    event.add("summary", _("%(campaign)s: deadline of turn %(turn)s (%(seat)s)") % names)
    event.add("description", url)
    event.add("url", url)
    event.add("transp", "TRANSPARENT")
    return event


def _signer() -> Signer:
    return Signer(salt="calendar", sep=".")
