from django.urls import path

from campaign.web.armies import views

urlpatterns = [
    path("army/", views.army_list, name="army-list"),
    path("army/template.csv", views.template, name="army-template"),
    path("army/army.csv", views.army, name="army-file"),
]
