from django.urls import path

from campaign.web.console.undoing import views

urlpatterns = [
    path("annul/", views.annul, name="annul"),
    path("annul/unlock/", views.unlock, name="unlock"),
    path("annul/rerun/", views.rerun, name="rerun"),
]
