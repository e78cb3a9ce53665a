from django.urls import path

from campaign.web.lobby import answering, gathering, planning

PLAN = "plans/<uuid:id>/"

urlpatterns = [
    path("new/", planning.new_campaign, name="new-campaign"),
    path("new/<slug:name>.png", planning.scenario_picture, name="scenario-picture"),
    path(PLAN, gathering.plan_page, name="plan"),
    path(f"{PLAN}edit/", planning.edit_plan, name="edit-plan"),
    path(f"{PLAN}invite/", gathering.invite, name="invite"),
    path(f"{PLAN}seat/", gathering.seat_player, name="seat-player"),
    path(f"{PLAN}guests/", gathering.change_guest, name="change-guest"),
    path(f"{PLAN}link/", gathering.reset_link, name="reset-link"),
    path(f"{PLAN}abandon/", gathering.abandon, name="abandon-plan"),
    path(f"{PLAN}start/", gathering.start, name="start-plan"),
    path(f"{PLAN}leave/", gathering.leave, name="leave-plan"),
    path("join/<slug:token>/", answering.join, name="join"),
    path("invitation/<slug:token>/", answering.invitation, name="invitation"),
]
