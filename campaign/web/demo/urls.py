from django.urls import include, path

from campaign.web.demo import views

urlpatterns = [
    path("", views.page, name="demo"),
    path("demo/map.svg", views.whole_map, name="demo-map"),
    path("demo/mail/<int:mail_id>.png", views.picture, name="demo-picture"),
    path("demo/reply", views.reply, name="demo-reply"),
    path("demo/deadline", views.bring_deadline_forward, name="demo-deadline"),
    path("demo/language", views.switch_language, name="demo-language"),
    path("demo/afresh", views.start_afresh, name="demo-afresh"),
    path("", include("campaign.urls")),
]
