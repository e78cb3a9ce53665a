from datetime import UTC, datetime, timedelta

import pytest

from campaign.lobby.models import Plan
from campaign.lobby.previews import ending_of, map_of, secret_of
from campaign.lobby.selectors import plans_of
from campaign.roster.models import Campaign, Person
from campaign.turns.selectors import game_now
from rules.kernel.seats import PUBLIC
from tests.lobby.planning import act, answer, draft, planned, shared_link, submit, upload
from tests.visiting import client_of, person


def terrain(scene):
    return [(area.id, area.ground.id, area.cover) for area in scene.areas], scene.lines


def test_someone_who_may_not_host_is_told_whom_to_ask(db):
    Person.objects.filter(id=person("boss").id).update(is_operator=True)
    ann = client_of("Ann")
    assert "boss@example.org" in ann.get("/new/").text
    assert ann.post("/new/", {"scenario": "empires"}).status_code == 403
    assert not Plan.objects.exists()


def test_cards_are_in_the_visitors_language(host):
    assert "The Inner Sea" in host.get("/new/").text
    Person.objects.update(language="fr")
    page = host.get("/new/").text
    assert "La mer Intérieure" in page
    assert "6 à 12 places" in page


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ('ruleset = "empires"\n\nyeras = 2', "Line 3: yeras: There is no such key. Did you mean years?"),
        ('ruleset = "empires"\r\n[map]\r\nsea = "wet"', "Line 3: map.sea: Use"),
        ('ruleset = "empires"\nvariant = "grush"\n[[peoples]]\nname = "A"\n[[peoples]]\nname = 3', "Line 6: peoples"),
        ('ruleset = "empires"\n[map]\ndrawing = ". ? ."', "Line 2: map: Row 1, column 2"),
        ('ruleset = "empires"\nyears = ', "This is not valid TOML"),
        ('ruleset = "toy"\nabout.de.title = "Krieg"', "about.de: There is no such key"),
        (b"\x89PNG\x00\xff", "This is not valid TOML"),
    ],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(host, text, error):
    response = upload(host, text)
    assert response.status_code == 400
    assert error in response.context["form"].errors["file"][0]


def test_a_plan_is_listed_only_once_its_form_is_saved(host):
    plan = draft(host)
    assert plans_of(person("host")) == []
    submit(host, plan)
    assert [(each.id, each.is_host, each.has_accepted) for each in plans_of(person("host"))] == [(plan.id, True, True)]


def test_the_campaign_is_played_on_the_map_and_terms_of_the_preview(host):
    plan = draft(host, "empires")
    terms = {"seats": 2, "years": 2, "club_nights": ["thu"], "title": "Guerre d'été", "has_spectators": True}
    terms |= {"rhythm": "weekly", "days": [0, 3], "at": "19h30", "zone": "Europe/Paris", "grace": 6, "reminder": 12}
    terms |= {"battle_mode": "linked", "battle_game": "warmachine"}
    first = submit(host, plan, preview="", **terms).context["scene"]
    redrawn = submit(host, plan, headers={"HX-Request": "true"}, redraw="", **terms)
    assert terrain(redrawn.context["scene"]) != terrain(first)
    assert plan.is_draft

    submit(host, plan, draw=redrawn.context["form"]["draw"].value(), **terms)
    secrets = plan.secret_hex, secret_of(plan).hex()
    assert not any(
        secret in page for secret in secrets for page in (redrawn.text, host.get(plan.get_absolute_url()).text)
    )
    act(host, plan, "start", bots=1)

    campaign = Campaign.objects.get()
    game = game_now(campaign)
    assert terrain(game.ruleset.scene(game.view(PUBLIC), [])) == terrain(redrawn.context["scene"])
    assert (game.state.scenario.years, game.state.scenario.club_nights) == (2, ("thu",))
    assert (game.state.scenario.battle_mode, game.state.scenario.battle_game) == ("linked", "warmachine")
    assert (campaign.schedule, campaign.grace) == ("mon,thu 19:30 Europe/Paris", timedelta(hours=6))
    assert (campaign.reminder, campaign.has_spectators, campaign.is_seeded) == (timedelta(hours=12), True, False)
    assert (campaign.title, campaign.slug[:-4]) == ("Guerre d'été", "guerre-dete-")


def test_a_preview_does_not_say_whose_capital_is_whose(host):
    scene = map_of(planned(host, "empires", seats=2))
    assert len(scene.tokens) == 2
    assert not any(part.owner for part in (*scene.tokens, *scene.areas))
    assert "Aldmark" not in repr(scene)


def test_only_options_that_keep_the_map_keep_the_dice():
    def secret(**terms):
        return secret_of(Plan(source='ruleset = "empires"', secret_hex="ab", **{"seats": 2, **terms}))

    assert secret(options={"years": 9}) == secret()
    assert len({secret(), secret(seats=3), secret(draw=1), secret(options={"setup": "orders"})}) == 4


@pytest.mark.parametrize(
    ("schedule", "end"),
    [("3d", datetime(2031, 1, 19, 12, tzinfo=UTC)), ("mon,thu 20:00 UTC", datetime(2031, 1, 23, 20, tzinfo=UTC))],
)
def test_a_year_ends_at_its_sixth_deadline(schedule, end):
    """The first Thursday comes too soon after the Wednesday on which it starts."""
    plan = Plan(source='ruleset = "empires"\nyears = 1', seats=2, schedule=schedule)
    assert ending_of(plan, datetime(2031, 1, 1, 12, tzinfo=UTC)).at == end


@pytest.mark.parametrize(
    ("changes", "field", "error"),
    [
        ({"years": 10**30}, "option-years", "less than or equal to 50"),
        ({"force_min": 2000}, "option-force_min", "It is more than “Points of the largest force”."),
        ({"seats": 7}, "seats", "valid choice"),
        ({"rhythm": "weekly", "days": []}, "days", "required"),
        ({"every": 1, "reminder": 24}, "reminder", "A turn lasts 1 day."),
        ({"seat_name": ""}, "seat_name", "Name your side"),
        ({"draw": "x", "redraw": ""}, "draw", "whole number"),
    ],
)
def test_bad_terms_come_back_with_what_was_typed(host, changes, field, error):
    plan = draft(host, "empires")
    response = submit(host, plan, **{"title": "Typed with care", "seats": 2, **changes})
    assert response.status_code == 400
    assert error in response.context["form"].errors[field][0]
    assert "Typed with care" in response.text
    assert plan.is_draft


def test_seats_cannot_be_fewer_than_the_players(host, plan):
    for name in "Ann", "Bob":
        answer(client_of(name), shared_link(plan), name)
    assert submit(host, plan, seats=2).status_code == 409
    assert submit(host, plan, seats=2, host_plays=False).status_code == 302
    assert (plan.seats, plan.guests.count()) == (2, 2)


def test_dates_in_a_file_survive_the_form(host):
    plan = planned(host, 'ruleset = "empires"\nclub_nights = [2031-03-06]', seats=2)
    assert plan.options == {}


@pytest.mark.parametrize(("scenario", "varies"), [("empires", True), ("tactics", False), ("warmachine", False)])
def test_another_map_is_offered_only_where_there_is_one(host, scenario, varies):
    page = host.get(f"{draft(host, scenario).get_absolute_url()}edit/")
    assert ("Another map" in page.text) == varies
