from django.urls import path

from campaign.web.calculator import views

urlpatterns = [path("", views.calculator, name="calculator")]
