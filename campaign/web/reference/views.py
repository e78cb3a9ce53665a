from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaign.web.reference.library import Library


@require_safe
def rule(request: HttpRequest, ruleset: str, rule: str) -> HttpResponse:
    if link := Library().rule(rule):
        return redirect(link.url)
    raise Http404
