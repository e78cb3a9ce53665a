from django.urls import path

from campaign.web.tokens import views

urlpatterns = [path("", views.tokens_page, name="tokens")]
