from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.translation import get_language_from_request

from campaign.roster.languages import speaking
from campaign.web.access import visitor

Handler = Callable[[HttpRequest], HttpResponseBase]

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def guarded(get_response: Handler) -> Handler:
    """No inline script or style, nothing from another site, and no seat's page left in a shared cache."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        if not response.has_header("Cache-Control"):
            patch_cache_control(response, private=True, no_cache=True)
        return response

    return respond


def in_the_visitors_language(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponseBase:
        person = visitor(request)
        language = person.language if person else get_language_from_request(request)
        with speaking(language), timezone.override(person.zone if person else settings.VEDETTE_ZONE):
            response = get_response(request)
        response.headers.setdefault("Content-Language", language)
        patch_vary_headers(response, ["Accept-Language"])
        return response

    return respond
