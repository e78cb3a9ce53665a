from django.urls import path

from campaign.web.board import views

urlpatterns = [
    path("board/card/", views.card, name="board-card"),
    path("board/arrows/", views.arrows, name="board-arrows"),
]
