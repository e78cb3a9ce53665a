from django.urls import path

from campaign.web.front import views

urlpatterns = [
    path("", views.campaign_page, name="campaign"),
    path("watch/", views.watch, name="watch"),
    path("watch/<number:turn>/", views.watch, name="watch"),
]
