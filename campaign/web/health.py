from collections.abc import Sequence
from threading import Thread

from django.core.handlers.wsgi import WSGIHandler
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.turns.uptime import last_beat


class Site(WSGIHandler):
    """The site of `serve`, which answers for the threads that run beside it."""

    def __init__(self, threads: Sequence[Thread]) -> None:
        super().__init__()
        self.threads = threads

    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        request.META["vedette.threads"] = self.threads
        return super().get_response(request)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    down = [thread.name for thread in request.META.get("vedette.threads", ()) if not thread.is_alive()]
    try:
        beat = last_beat()
    except DatabaseError:
        beat, down = None, [*down, "database"]
    return JsonResponse({"down": down, "last_beat": beat}, status=503 if down else 200)


urlpatterns = [path("healthz", healthz)]
