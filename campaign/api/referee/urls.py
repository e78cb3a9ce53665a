from django.urls import include, path

urlpatterns = [
    path("", include("campaign.api.referee.desk")),
    path("", include("campaign.api.referee.fixing")),
    path("", include("campaign.api.referee.reviewing")),
    path("", include("campaign.api.referee.undoing")),
    path("", include("campaign.api.referee.timing")),
    path("", include("campaign.api.referee.seating")),
    path("", include("campaign.api.referee.audit")),
]
