from django.urls import path

from campaign.web.health import healthz

urlpatterns = [path("healthz", healthz)]
