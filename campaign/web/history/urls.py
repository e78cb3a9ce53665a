from django.urls import path

from campaign.web.access import SEAT
from campaign.web.history import dice, replay, reports

urlpatterns = [
    path(f"{SEAT}report/", reports.report, name="latest-report"),
    path(f"{SEAT}report/<number:turn>/", reports.report, name="report"),
    path(f"{SEAT}history/", replay.history, name="history"),
    path(f"{SEAT}history/<number:turn>.json", replay.history_still, name="history-still"),
    path("c/<slug:slug>/war/", replay.war, name="war"),
    path("c/<slug:slug>/war/<number:turn>.json", replay.war_still, name="war-still"),
    path("c/<slug:slug>/war/<seat:code>/<number:turn>/", reports.war_report, name="war-report"),
    path("c/<slug:slug>/dice/", dice.dice, name="dice"),
    path("c/<slug:slug>/dice/rolls.jsonl", dice.download, name="rolls"),
]
