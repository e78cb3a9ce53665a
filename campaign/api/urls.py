from django.urls import include, path, re_path

from campaign.api.routes import about, campaigns, knowledge

app_name = "api"

seat = [
    path("view/", knowledge.View.as_view()),
    path("reports/", knowledge.ReportList.as_view()),
    path("reports/<int:turn>/", knowledge.OneReport.as_view()),
    path("map/", knowledge.MapData.as_view()),
    path("map.svg", knowledge.MapSvg.as_view()),
    path("map.png", knowledge.MapPng.as_view()),
    path("events/", knowledge.EventList.as_view()),
]

urlpatterns = [
    path("schema/", about.Schema.as_view(), name="schema"),
    path("docs/", about.docs, name="docs"),
    path("campaigns/", campaigns.CampaignList.as_view()),
    path("campaigns/<slug:slug>/", campaigns.CampaignStatus.as_view()),
    path("campaigns/<slug:slug>/seats/<slug:code>/", include(seat)),
    re_path("", about.unknown),
]
