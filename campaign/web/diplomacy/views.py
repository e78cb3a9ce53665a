from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.roster.models import Seat
from campaign.web.access import for_seat


@for_seat
def overview(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "site/seat.html", {"seat": seat, "tab": "diplomacy"})
