from django.urls import path

from campaign.web.workshop import painting, starting

urlpatterns = [
    path("", starting.workshop, name="workshop"),
    path("<uuid:id>/", painting.sketch, name="sketch"),
]
