from django.urls import path

from campaign.web import unsubscribe
from campaign.web.health import healthz
from campaign.web.webhooks import provider_urls

urlpatterns = [path("healthz", healthz), *unsubscribe.urlpatterns, *provider_urls()]
