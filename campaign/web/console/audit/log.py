from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.roster.models import Campaign, Person
from campaign.web.access import for_referee


@for_referee
def log(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    return render(request, "console/base.html", {"campaign": campaign, "tab": "book"})
