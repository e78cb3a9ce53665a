from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.lobby.selectors import plans_of
from campaign.roster.access import may_host
from campaign.roster.models import Latecomer
from campaign.turns.agenda import engagements_of, openings_refereed, wants_referee
from campaign.web.access import visitor
from campaign.web.account.forms import SignInForm


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    person = visitor(request)
    if person is None:
        landing = {"form": SignInForm(), "next": "/", "is_open": settings.VEDETTE_HOSTS == "anyone"}
        return render(request, "account/landing.html", landing)
    engagements, plans, refereed = engagements_of(person), plans_of(person), openings_refereed(person)
    promised = Latecomer.objects.filter(holder=person).exclude(campaign__state="finished").select_related("campaign")
    context = {
        "playing": [each for each in engagements if each.standing != "finished"],
        "finished": [each for each in reversed(engagements) if each.standing == "finished"],
        "owed": sum(each.standing == "owes" for each in engagements),
        "refereed": [(opening, wants_referee(opening)) for opening in refereed],
        "plans": plans,
        "promised": promised,
        "is_empty": not (engagements or plans or promised or refereed),
        "may_host": may_host(person),
    }
    return render(request, "account/home.html", context)
