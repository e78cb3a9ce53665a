from django.urls import path

from campaign.web.reference import views

urlpatterns = [
    path("<slug:ruleset>/rule/<str:rule>/", views.rule, name="rule"),
]
