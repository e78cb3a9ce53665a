from django.urls import path

from campaign.web.diplomacy import gazette, threads, views

urlpatterns = [
    path("diplomacy/", views.overview, name="diplomacy"),
    path("diplomacy/colours.css", threads.colours, name="diplomacy-colours"),
    path("diplomacy/inbox/", threads.inbox, name="inbox"),
    path("diplomacy/new/", threads.compose, name="new-message"),
    path("diplomacy/read/", threads.read, name="mark-read"),
    path("diplomacy/with/<slug:name>/", threads.thread, name="thread"),
    path("gazette/", gazette.gazette, name="gazette"),
    path("gazette/<number:turn>/", gazette.gazette, name="gazette"),
]
