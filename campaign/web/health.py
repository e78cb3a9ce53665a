"""`/healthz` for anyone; `/health` and `/metrics` for the host alone."""

import logging
import math
from collections.abc import Sequence
from functools import wraps
from threading import Thread

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import Error as DatabaseFailure
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.urls import path
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client.exposition import choose_encoder

from campaign.turns.uptime import last_beat
from campaign.web.access import View, visitor
from campaign.web.monitoring.metrics import Gauges
from campaign.web.monitoring.vitals import Vitals, read_vitals

log = logging.getLogger(__name__)


class Site(WSGIHandler):
    """The site of `serve`, which answers for the threads that run beside it."""

    def __init__(self, threads: Sequence[Thread]) -> None:
        super().__init__()
        self.threads = threads

    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        request.META["vedette.threads"] = self.threads
        return super().get_response(request)


def for_host(view: View) -> View:
    """The token or an operator. Loopback proves nothing: behind a proxy, every visitor comes from there."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        scheme, _, given = request.headers.get("Authorization", "").partition(" ")
        token = settings.VEDETTE_METRICS_TOKEN
        has_token = token and scheme.lower() == "bearer" and constant_time_compare(given.strip(), token)
        if not has_token and not ((person := visitor(request)) and person.is_operator):
            raise Http404
        return view(request)

    return guarded


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Of this process only: restarting the site would not mend a worker."""
    try:
        last_beat()
        is_up = not _dead_threads(request)
    except DatabaseFailure:
        is_up = False
    return JsonResponse({"status": "up" if is_up else "down"}, status=200 if is_up else 503)


@for_host
@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    vitals = _vitals()
    failing = [*_dead_threads(request), *(vitals.failing if vitals else ["database"])]
    body: dict[str, object] = {"status": "failing" if failing else "ok", "failing": failing}
    if vitals:
        ages = {
            age.name: {"seconds": seconds if math.isfinite(seconds) else None, "limit": age.limit}
            for age, seconds in vitals.ages.items()
        }
        body |= {**vars(vitals), "ages": ages}
    return JsonResponse(body, status=503 if failing else 200, json_dumps_params={"indent": 2})


@for_host
@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    encode, content_type = choose_encoder(request.headers.get("Accept", ""))
    return HttpResponse(encode(Gauges(_vitals())), content_type=content_type)


def _dead_threads(request: HttpRequest) -> list[str]:
    return [thread.name for thread in request.META.get("vedette.threads", ()) if not thread.is_alive()]


def _vitals() -> Vitals | None:
    try:
        return read_vitals()
    except DatabaseFailure as error:
        log.warning("The database gave no readings. %s", error)
        return None


urlpatterns = [path("healthz", healthz), path("health", health), path("metrics", metrics)]
