from django.urls import include, path

from campaign.web import health, unsubscribe
from campaign.web.access import SEAT
from campaign.web.webhooks import provider_urls

urlpatterns = [
    *health.urlpatterns,
    path("api/", include("campaign.api.urls")),
    path("settings/tokens/", include("campaign.web.tokens.urls")),
    path("", include("campaign.web.account.urls")),
    path("", include("campaign.web.setup.urls")),
    path("", include("campaign.web.lobby.urls")),
    path("", include("campaign.web.offers.urls")),
    path("c/<slug:slug>/", include("campaign.web.front.urls")),
    path("c/<slug:slug>/referee/", include("campaign.web.console.urls")),
    path("workshop/", include("campaign.web.workshop.urls")),
    path(SEAT, include("campaign.web.armies.urls")),
    path(SEAT, include("campaign.web.room.urls")),
    path(SEAT, include("campaign.web.board.urls")),
    path("", include("campaign.web.history.urls")),
    path(SEAT, include("campaign.web.diplomacy.urls")),
    path("rules/", include("campaign.web.reference.urls")),
    path("calculator/", include("campaign.web.calculator.urls")),
    *unsubscribe.urlpatterns,
    *provider_urls(),
]
