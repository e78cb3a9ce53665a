from django.urls import path

from campaign.web.console.fixing import battles, overrides, previews, sheets, stories

urlpatterns = [
    path("override/", overrides.override, name="override"),
    path("override/card/", overrides.card, name="override-card"),
    path("override/pieces/", overrides.pieces, name="override-pieces"),
    path("override/preview/", previews.preview, name="override-preview"),
    path("results/", battles.results, name="results"),
    path("orders/", sheets.orders_for, name="orders-for"),
    path("story/", stories.story, name="story"),
]
