from django.urls import include, path

from campaign.web.demo import views

urlpatterns = [
    path("demo/", views.page, name="demo"),
    path("demo/mail/<number:mail_id>.png", views.picture, name="demo-picture"),
    path("demo/reply", views.reply, name="demo-reply"),
    path("demo/deadline", views.bring_deadline_forward, name="demo-deadline"),
    path("demo/afresh", views.start_afresh, name="demo-afresh"),
    path("", include("campaign.urls")),
]
