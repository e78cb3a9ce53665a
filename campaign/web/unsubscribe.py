"""One-click unsubscribe (RFC 8058). A mail scanner follows links, so only POST changes anything."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from campaign.mail.outbound.subscriptions import FIELDS, read_code, set_subscription, unsubscribe_code
from campaign.roster.languages import speaking
from campaign.web.access import get_or_post


@csrf_exempt  # a mail program posts with no cookie: the signature is the proof
@never_cache
@get_or_post
def unsubscribe(request: HttpRequest, code: str) -> HttpResponse:
    if (found := read_code(code)) is None:
        return render(request, "unsubscribe.html", status=404)
    person, subscription = found
    if request.method == "POST":
        set_subscription(person, subscription, is_taken="resume" in request.POST)
    context = {
        "subscription": subscription,
        "is_taken": getattr(person, FIELDS[subscription]),
        "reminders_code": unsubscribe_code(person, "reminders") if person.takes_reminders else "",
    }
    with speaking(person.language):
        return render(request, "unsubscribe.html", context)


urlpatterns = [path("unsubscribe/<str:code>", unsubscribe)]
