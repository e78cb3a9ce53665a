"""A limit for the pages that anyone may open and that take work to draw."""

from datetime import timedelta
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from campaign.roster.limits import allow, seconds_left
from campaign.web.access import View, visitor
from campaign.web.proxy import client_network

MOST_A_MINUTE = 120


def paced(view: View) -> View:
    """Only visitors who are not signed in are counted, so that none can shut out a player on the same network."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        key = f"pages for {client_network(request)}"
        if visitor(request) or allow(key, most=MOST_A_MINUTE, per=timedelta(minutes=1)):
            return view(request, **arguments)
        cause = _("Too many pages were asked for. Try again in a minute, or sign in.")
        return HttpResponse(cause, "text/plain; charset=utf-8", 429, headers={"Retry-After": str(seconds_left(key))})

    return guarded
