"""What needs no token: the description of the API, and the answer to a route that does not exist."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import resolve
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2
from rest_framework.exceptions import MethodNotAllowed
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import OpenRoute
from campaign.api.errors import ApiError, failure_for
from campaign.roster.languages import speaking


class Schema(OpenRoute):
    schema = None
    renderer_classes = OpenApiJsonRenderer2, OpenApiJsonRenderer

    def get(self, request: Request) -> Response:
        return Response(_description())


@cache
def _description() -> Any:
    with speaking("en"):
        return SchemaGenerator().get_schema(public=True)


@csrf_exempt
def docs(request: HttpRequest) -> HttpResponse:
    if request.method in ("GET", "HEAD"):
        return render(request, "api/docs.html")
    refusal = failure_for(MethodNotAllowed(request.method or ""))
    refusal["Allow"] = "GET, HEAD"
    return refusal


@csrf_exempt
def unknown(request: HttpRequest) -> HttpResponse:
    """A missing slash is named, not redirected: many clients would follow with a GET, and lose their orders."""
    meant = f"{request.path_info}/"
    if resolve(meant).func is unknown:
        return failure_for(ApiError("not_found", _("There is no such route. They are listed at /api/docs/.")))
    return failure_for(ApiError("not_found", _("This route ends with a slash: %(route)s") % {"route": meant}))
