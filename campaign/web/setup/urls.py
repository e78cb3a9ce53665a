from django.urls import path

from campaign.web.setup import views

urlpatterns = [
    path("first-run/", views.first_run, name="first-run"),
    path("operator/you/", views.you, name="setup-you"),
    path("operator/mailbox/", views.mailbox, name="setup-mailbox"),
    path("operator/test/", views.test, name="setup-test"),
    path("operator/backups/", views.backups, name="setup-backups"),
    path("operator/done/", views.done, name="setup-done"),
]
