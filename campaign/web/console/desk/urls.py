from django.urls import path

from campaign.web.console.desk import views

urlpatterns = [
    path("", views.desk, name="desk"),
    path("blind/", views.blind, name="blind"),
    path("spectators/", views.spectators, name="spectators"),
    path("as/<seat:code>/", views.as_seat, name="as-seat"),
]
