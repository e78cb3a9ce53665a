from django.urls import path

from campaign.web.console.seating import views

urlpatterns = [
    path("people/", views.seating, name="seating"),
    path("people/new/", views.new_seat, name="new-seat"),
    path("people/<seat:code>/", views.handover, name="handover"),
]
