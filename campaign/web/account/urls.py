from django.urls import path

from campaign.web.account import calendar, entrance, erasing, home, operator, settings

urlpatterns = [
    path("", home.home, name="home"),
    path("sign-in/", entrance.ask_for_link, name="sign-in"),
    path("sign-in/link/", entrance.open_link, name="sign-in-link"),
    path("sign-out/", entrance.sign_out, name="sign-out"),
    path("language/", entrance.choose_language, name="language"),
    path("settings/", settings.preferences, name="settings"),
    path("settings/addresses/", settings.change_address, name="change-address"),
    path("settings/addresses/add/", settings.add_address, name="add-address"),
    path("settings/addresses/confirm/", settings.confirm_address, name="confirm-address"),
    path("settings/calendar/", calendar.reset, name="reset-calendar"),
    path("settings/erase/", erasing.erase_account, name="erase-account"),
    path("calendar/<str:secret>.ics", calendar.feed, name="calendar"),
    path("operator/", operator.choose_hosts, name="operator"),
]
