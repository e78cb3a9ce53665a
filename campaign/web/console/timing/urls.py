from django.urls import path

from campaign.web.console.timing import views

urlpatterns = [
    path("time/", views.page, name="timing"),
    *(path(f"time/{name}/", views.act, {"name": name}) for name in views.ACTIONS),
]
