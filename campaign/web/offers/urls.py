from django.urls import path

from campaign.web.offers.views import offer

urlpatterns = [path("offer/<slug:token>/", offer, name="offer")]
