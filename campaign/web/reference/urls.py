from django.urls import path

from campaign.web.reference import views

urlpatterns = [
    path("", views.games, name="rulebooks"),
    path("<slug:ruleset>/", views.contents, name="rulebook"),
    path("<slug:ruleset>/orders/", views.orders, name="order-help"),
    path("<slug:ruleset>/rule/<str:rule>/", views.rule, name="rule"),
    path("<slug:ruleset>/<slug:name>/", views.chapter, name="rule-chapter"),
]
