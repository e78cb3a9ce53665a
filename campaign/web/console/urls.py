from django.urls import include, path

from campaign.web.console.acting import look

urlpatterns = [
    path("look/", look, name="look"),
    path("", include("campaign.web.console.desk.urls")),
    path("", include("campaign.web.console.fixing.urls")),
    path("", include("campaign.web.console.reviewing.urls")),
    path("", include("campaign.web.console.undoing.urls")),
    path("", include("campaign.web.console.timing.urls")),
    path("", include("campaign.web.console.seating.urls")),
    path("", include("campaign.web.console.audit.urls")),
]
