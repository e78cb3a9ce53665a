from django.urls import include, path

from campaign.web.demo import views

urlpatterns = [
    path("demo/", views.page, name="demo"),
    path("demo/mail/<number:mail_id>.png", views.picture, name="demo-picture"),
    path("demo/reply", views.reply, name="demo-reply"),
    path("demo/deadline", views.bring_deadline_forward, name="demo-deadline"),
    path("demo/games", views.games, name="demo-games"),
    path("demo/afresh", views.start_afresh, name="demo-afresh"),
    path("demo/referee", views.be_the_referee, name="demo-referee"),
    path("demo/player", views.be_the_player, name="demo-player"),
    path("", include("campaign.urls")),
]
