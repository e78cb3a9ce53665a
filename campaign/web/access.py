"""The visitor, and the decorators that guard pages. Each hands its view the object that it has checked."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.middleware.csrf import rotate_token
from django.urls import register_converter
from django.urls.converters import StringConverter
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from campaign.environment import is_loopback
from campaign.roster import access
from campaign.roster.models import Person

View = Callable[..., HttpResponseBase]
SESSION_KEY = "person"
SIGN_IN = "/sign-in/"
get_or_post = require_http_methods(["GET", "HEAD", "POST"])


class SeatCode(StringConverter):
    regex = "S[0-9]{1,3}"


class Number(StringConverter):
    """Short enough for any database's integers."""

    regex = "[0-9]{1,9}"

    def to_python(self, value: str) -> Any:
        return int(value)

    def to_url(self, value: object) -> str:
        return str(value)


register_converter(SeatCode, "seat")
register_converter(Number, "number")
SEAT = "c/<slug:slug>/<seat:code>/"


def visitor(request: HttpRequest) -> Person | None:
    if "vedette.visitor" not in request.META:
        known = request.session.get(SESSION_KEY) if hasattr(request, "session") else None
        request.META["vedette.visitor"] = Person.objects.filter(id=known).first() if known else None
    person: Person | None = request.META["vedette.visitor"]
    return person


def visitor_context(request: HttpRequest) -> dict[str, Person | None]:
    return {"visitor": visitor(request)}


def site_url(request: HttpRequest) -> str:
    """What links start with. The Host header is believed only for a site that has no public address."""
    asked = f"{request.scheme}://{request.get_host()}"
    return asked if is_loopback(settings.VEDETTE_URL) and is_loopback(asked) else str(settings.VEDETTE_URL)


def sign_in(request: HttpRequest, person: Person) -> None:
    request.session.flush()
    request.session[SESSION_KEY] = str(person.id)
    request.META["vedette.visitor"] = person
    rotate_token(request)


def signed_in(view: View) -> View:
    """view(request, person, ...)"""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if person := visitor(request):
            return view(request, person, **arguments)
        return _to_sign_in(request)

    return guarded


def for_seat(view: View) -> View:
    """view(request, seat, ...), for the seat's holder alone."""

    @wraps(view)
    def guarded(request: HttpRequest, person: Person, slug: str, code: str, **arguments: Any) -> HttpResponseBase:
        return view(request, access.seat_or_404(person, slug, code), **arguments)

    return signed_in(guarded)


def for_member(view: View) -> View:
    """view(request, person, campaign, ...), for its players and its referee."""

    @wraps(view)
    def guarded(request: HttpRequest, person: Person, slug: str, **arguments: Any) -> HttpResponseBase:
        return view(request, person, access.campaign_or_404(person, slug), **arguments)

    return signed_in(guarded)


def for_referee(view: View) -> View:
    """view(request, person, campaign, ...)"""

    @wraps(view)
    def guarded(request: HttpRequest, person: Person, slug: str, **arguments: Any) -> HttpResponseBase:
        return view(request, person, access.refereed_or_404(person, slug), **arguments)

    return signed_in(guarded)


def _to_sign_in(request: HttpRequest) -> HttpResponseBase:
    """The same answer whether or not the page exists."""
    if "HX-Request" in request.headers:
        return HttpResponseClientRedirect(SIGN_IN)
    back = request.get_full_path() if request.method in ("GET", "HEAD") else "/"
    return HttpResponseRedirect(f"{SIGN_IN}?{urlencode({'next': back})}")


def seats_by_address(person: Person) -> bool:
    """Only where no invitation could be opened, and only for one who could do as much from the command line."""
    return person.is_operator and is_loopback(settings.VEDETTE_URL)
