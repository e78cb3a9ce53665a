import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaign.referee.looks import set_spectators
from tests.playing import resolve, send, start
from tests.refereeing import warrant
from tests.visiting import client_of, start_shipped

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("toy")]


def steady(response):
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", response.text)


def test_only_members_see_the_page_and_only_the_referee_sees_addresses():
    campaign = start(title="Spring war")
    page = client_of("Red").get("/c/trial/").text
    assert all(text in page for text in ("Spring war", "Blue", campaign.commitment, "/c/trial/S1/"))
    assert not any(text in page for text in ("blue@", "/c/trial/S2/", "Resolve now", campaign.secret_hex))
    assert "blue@example.org" in client_of("referee").get("/c/trial/").text
    assert client_of("Stranger").get("/c/trial/").status_code == 404
    assert ("/c/trial/referee/" in page, "/c/trial/referee/" in client_of("referee").get("/c/trial/").text) == (
        False,
        True,
    )


def test_no_page_shows_that_someone_has_ordered():
    campaign, red = start(has_spectators=True, early_close=True), client_of("Red")
    before = steady(red.get("/c/trial/")), steady(Client().get("/c/trial/watch/"))
    send(campaign, "Blue", "BID 3\nREADY")
    assert (steady(red.get("/c/trial/")), steady(Client().get("/c/trial/watch/"))) == before


def test_spectators_see_nothing_until_the_referee_opens_their_page():
    campaign = start(duel="tabletop")
    send(campaign, "Red", "WON Red")
    resolve(campaign, force=True)
    resolve(campaign, force=True)
    assert Client().get("/c/trial/watch/").status_code == 404
    set_spectators(warrant(campaign), True)
    latest = Client().get("/c/trial/watch/")
    assert (latest["X-Robots-Tag"], "/c/trial/watch/2/" in latest.text) == ("noindex", True)
    assert "Red won the duel." in Client().get("/c/trial/watch/2/").text
    assert Client().get("/c/trial/watch/4/").status_code == 404
    set_spectators(warrant(campaign), False)
    assert Client().get("/c/trial/watch/2/").status_code == 404


def test_a_finished_campaign_names_its_winner_and_links_to_the_war_and_the_dice():
    campaign = start(rounds=1)
    send(campaign, "Blue", "BID 20")
    resolve(campaign, force=True)
    page = client_of("Red").get("/c/trial/").text
    assert all(text in page for text in ("Victory goes to Blue.", "/c/trial/war/", "/c/trial/dice/"))


def test_spectators_see_forces_only_once_the_war_is_over(settings, tmp_path):
    (tmp_path / "short.toml").write_text('ruleset = "empires"\nyears = 1\nmonths = 1')
    settings.VEDETTE_FIXTURES = tmp_path
    campaign = start_shipped("short", has_spectators=True)

    def forces(path):
        return [token for token in Client().get(path).context["scene"].tokens if re.match(r"S\d+F", token.id)]

    assert forces("/c/trial/watch/") == []
    assert "Years of war" in client_of("Red").get("/c/trial/").text
    resolve(campaign, force=True)
    assert {force.owner for force in forces("/c/trial/watch/")} == {"S1", "S2"}
    assert forces("/c/trial/watch/1/") == []


@pytest.mark.parametrize("page", ["", "watch/"])
def test_queries_do_not_grow_with_seats_or_turns(page):
    referee, counts = client_of("referee"), []
    for slug, names, turns in ("small", "AB", 1), ("large", "ABCDEF", 4):
        campaign = start(*names, slug=slug, has_spectators=True)
        for _turn in range(turns):
            resolve(campaign, force=True)
        with CaptureQueriesContext(connection) as queries:
            assert referee.get(f"/c/{slug}/{page}").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
