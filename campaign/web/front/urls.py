from django.urls import path

from campaign.web.front import referee, views

urlpatterns = [
    path("", views.campaign_page, name="campaign"),
    path("watch/", views.watch, name="watch"),
    path("watch/<number:turn>/", views.watch, name="watch"),
    path("spectators/", referee.spectators, name="spectators"),
    path("resolve/", referee.resolve, name="resolve-now"),
]
