from django.urls import path

from campaign.web.access import SEAT
from campaign.web.history import dice, replay, reports

urlpatterns = [
    path(f"{SEAT}report/", reports.report, name="latest-report"),
    path(f"{SEAT}report/<number:turn>/", reports.report, name="report"),
    path(f"{SEAT}history/", replay.history, name="history"),
    path("c/<slug:slug>/war/", replay.war, name="war"),
    path("c/<slug:slug>/dice/", dice.dice, name="dice"),
]
