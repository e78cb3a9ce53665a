from django.urls import include, path, re_path

from campaign.api.routes import about, campaigns, knowledge, messages, orders

app_name = "api"

seat = [
    path("view/", knowledge.View.as_view()),
    path("reports/", knowledge.ReportList.as_view()),
    path("reports/<int:turn>/", knowledge.OneReport.as_view()),
    path("map/", knowledge.MapData.as_view()),
    path("map.svg", knowledge.MapSvg.as_view()),
    path("map.png", knowledge.MapPng.as_view()),
    path("events/", knowledge.EventList.as_view()),
    path("language/", orders.OrderLanguage.as_view()),
    path("sheet/", orders.TheSheet.as_view()),
    path("sheet/check/", orders.Check.as_view()),
    path("sheet/amend/", orders.Amend.as_view()),
    path("receipts/", orders.ReceiptList.as_view()),
    path("messages/", messages.Messages.as_view()),
]

urlpatterns = [
    path("schema/", about.Schema.as_view(), name="schema"),
    path("docs/", about.docs, name="docs"),
    path("campaigns/", campaigns.CampaignList.as_view()),
    path("campaigns/<slug:slug>/", campaigns.CampaignStatus.as_view()),
    path("campaigns/<slug:slug>/seats/<slug:code>/", include(seat)),
    path("campaigns/<slug:slug>/referee/", include("campaign.api.referee.urls")),
    re_path("", about.unknown),
]
