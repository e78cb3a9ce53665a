from django.urls import path

from campaign.web.console.reviewing import rolls, views

urlpatterns = [
    path("trial/", views.trial, name="trial"),
    path("trial/roll/", rolls.fix_roll, name="fix-roll"),
    path("review/", views.review, name="review"),
    path("release/", views.release, name="release"),
]
