from django.urls import path

from campaign.web.room import views

urlpatterns = [
    path("", views.room, name="room"),
    path("sheet/check/", views.check, name="check-sheet"),
    path("sheet/stamp/", views.stamp, name="sheet-stamp"),
]
