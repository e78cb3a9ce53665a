from django.urls import path

from campaign.web.console.audit import log

urlpatterns = [
    path("log/", log.log, name="audit"),
    path("mail/", log.log, name="held-mail"),
]
