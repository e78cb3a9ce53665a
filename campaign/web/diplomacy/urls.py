from django.urls import path

from campaign.web.diplomacy import views

urlpatterns = [path("diplomacy/", views.overview, name="diplomacy")]
