"""Who may see a campaign once its fog has lifted."""

from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase

from campaign.roster.access import seats_of
from campaign.roster.models import Campaign, Person, Seat
from campaign.web.access import View, for_member, visitor
from campaign.web.pace import paced


def is_over(campaign: Campaign) -> bool:
    return campaign.state == Campaign.State.FINISHED


def for_onlooker(view: View) -> View:
    """view(request, campaign, ...), for its members, and for anyone once a campaign with spectators is over."""

    @for_member
    def as_member(request: HttpRequest, _person: Person, campaign: Campaign, **arguments: Any) -> HttpResponseBase:
        return view(request, campaign, **arguments)

    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponseBase:
        shown = Campaign.objects.filter(slug=slug, has_spectators=True, state=Campaign.State.FINISHED).first()
        return view(request, shown, **arguments) if shown else as_member(request, slug=slug, **arguments)

    return paced(guarded)


def once_over(view: View) -> View:
    """The same, but until the end it is there for nobody, not even the referee."""

    @wraps(view)
    def guarded(request: HttpRequest, campaign: Campaign, **arguments: Any) -> HttpResponseBase:
        if not is_over(campaign):
            raise Http404
        return view(request, campaign, **arguments)

    return for_onlooker(guarded)


def own_seat(request: HttpRequest, campaign: Campaign) -> Seat | None:
    """Whose tabs frame the page."""
    person = visitor(request)
    return seats_of(person).filter(campaign=campaign).first() if person else None
