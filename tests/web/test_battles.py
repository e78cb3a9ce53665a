"""Linked battles on the site and in the API. In the feud, Blue attacks Red, and Green attacks Gold."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.api.tokens import make_token, new_secret
from campaign.referee import amendments, undoing
from campaign.reports.receipts import receipt_report
from campaign.roster.models import Campaign
from campaign.turns.battles.settling import tend_battles
from campaign.turns.deadlines import hold
from campaign.turns.refusals import CampaignOver
from campaign.turns.resignation import resign
from campaign.turns.selectors import current_opening
from campaign.web.demo.play import Demo
from rules.kernel.scenarios import Loaded, parse_scenario
from tests.battles.conftest import clock  # noqa: F401
from tests.battles.fighting import beats, child, feud, move, play_out
from tests.battles.toys import FEUD, Scenario
from tests.playing import resolve, send
from tests.refereeing import warrant
from tests.visiting import client_of, person, start_loaded
from tests.web.walking import addresses, caller, routes, text_of

pytestmark = pytest.mark.usefixtures("clock")

DESK = "/c/war/referee/"


@pytest.fixture
def war():
    return feud("Red", "Blue", "Green", "Gold")


def empires_at_war(mode):
    plain = {"capitals": ["0303", "0307"], "drawing": ". . . . .\n" * 9}
    scenario = f'ruleset = "empires"\nbattle_mode = "{mode}"\nbattle_game = "joust"'
    campaign = start_loaded(parse_scenario(scenario, {"map": plain}), slug="war")
    while not current_opening(campaign).is_window:
        send(campaign, "Red", "MOVE F1 S")
        send(campaign, "Blue", "MOVE F1 N")
        resolve(campaign, force=True)
    return campaign


def page(name, *places):
    client, texts = caller(name), []
    for address in places:
        response = client.get(address)
        assert response.status_code == 200, address
        texts.append(text_of(response))
    return "".join(texts)


def room(campaign, name):
    return f"/c/{campaign.slug}/{campaign.seats.get(name=name).code}/"


def stamp(campaign, name):
    return client_of(name).get(f"{room(campaign, name)}sheet/stamp/").json()


def every_address(campaign):
    """With S1 for a seat."""
    found = (addresses(route, {})[0] for route in routes() if re.search("(c|campaigns)/<slug:slug>", route))
    return [address.replace("/trial/", f"/{campaign.slug}/", 1) for address in found]


def test_each_commander_is_led_into_the_game_and_told_whose_move_it_is(war):
    for name, words in ("Blue", "Your move"), ("Red", "Blue to move"):
        for address in "/", room(war, name), f"{room(war, name)}report/":
            text = page(name, address)
            assert f'href="{room(child(war), name)}"' in text, address
            assert words in text, address
            assert "runs out in 7 days" in text, address

    home = page("Blue", "/")
    assert (home.count('class="card game'), "1 turn awaits you" in home) == (1, True)
    assert "You owe nothing" in page("Red", "/")


def test_a_war_room_is_refreshed_by_a_move_in_its_own_battle_and_in_no_other(war):
    red, green = stamp(war, "Red"), stamp(war, "Green")

    move(child(war))

    assert (stamp(war, "Red") != red, stamp(war, "Green") == green) == (True, True)
    assert "Red to move" in page("Blue", room(war, "Blue"))


@pytest.mark.parametrize(("name", "back"), [("Blue", "/c/war/S2/"), ("referee", DESK)])
def test_every_page_of_a_battle_says_which_it_is_and_leads_back(war, name, back):
    move(child(war))
    client, seen = caller(name), 0
    for address in (each for each in every_address(child(war)) if each.startswith("/c/")):
        response = client.get(address)
        if response.status_code == 200 and "<html" in (text := text_of(response)):
            seen += 1
            line = rf'class="battle-line".*?href="{back}".*?The War · turn 2.*?Battle at Ford'
            assert re.search(line, text, re.S), address
    assert seen > 8


def test_a_finished_battle_says_what_went_back(war):
    ford = child(war)
    play_out(ford)
    assert "Its result is on its way" in page("Red", room(ford, "Red"))

    tend_battles(war.id)

    text = page("Red", room(ford, "Red"), f"/c/{ford.slug}/", f"{room(ford, 'Red')}report/")
    went_back = "Losses: 18% for Blue, 2% for Red. That result has gone back to the campaign."
    assert (text.count(went_back), "The campaign is over" in text) == (3, False)
    assert "Past wars" not in page("Red", "/")
    assert f'href="{room(ford, "Red")}"' in page("Red", "/c/war/")


def test_nothing_in_a_finished_battle_says_that_the_campaign_is_over(war):
    play_out(ford := child(war))
    tend_battles(war.id)

    pages = [each for each in every_address(ford) if each.startswith("/c/")]
    said = [text_of(client.get(each)) for client in (caller("Blue"), caller("referee")) for each in pages]
    said.append(repr(receipt_report(send(ford, "Blue", "REPORT"))))
    with pytest.raises(CampaignOver, match="This battle is over"):
        amendments.end_campaign(warrant(ford), ford.slug)

    assert [text for text in said if re.search("campaign (is over|ended)", text)] == []


def test_the_demo_plays_a_battle_before_its_campaign():
    demo = Demo(("", 0))
    demo.start_afresh(Loaded(FEUD, Scenario()))
    resolve(war := demo.seat.campaign, force=True)
    beats()
    assert demo.seat_in_play.campaign == child(war)
    assert {mail.seat.campaign for mail in demo.mailbox()} == {war, child(war)}

    demo.start_afresh(Loaded(FEUD, Scenario()))

    assert (demo.seat_in_play, child(war).state) == (demo.seat, "paused")


def test_a_void_battle_says_why_and_the_referee_is_warned_beforehand(war):
    ford = child(war)
    assert "2 linked battles become void" in page("referee", f"{DESK}annul/?turn=1")
    assert "still being played become void" in page("referee", DESK)

    undoing.annul(warrant(war), turn=1)

    for address in room(ford, "Red"), f"/c/{ford.slug}/", f"/c/{ford.slug}/war/":
        assert "This game is void.</b> The referee has annulled the campaign's turn" in page("Red", address)
    assert ford.slug not in page("Red", "/")


def test_the_referee_sees_what_is_being_played_and_is_offered_only_what_a_battle_allows(war):
    desk, tabs = f"/c/{child(war).slug}/referee/", ("", "time/", "log/")
    home = page("referee", "/")
    assert (home.count('class="card game'), "2 battles are being played" in home) == (1, True)

    own, offered = (page("referee", *(each + tab for tab in tabs)) for each in (DESK, desk))
    assert f'href="{desk}"' in own
    for act in "people/", "blind/", "spectators/", "archive/", "time/pause/", "time/pace/":
        assert (DESK + act in own, desk + act in offered) == (True, False), act


def test_a_battle_that_is_held_calls_the_referee_to_its_campaign(war):
    assert "Waits for you" not in page("referee", "/")

    hold(current_opening(child(war)), "rules")

    assert "Waits for you" in page("referee", "/")
    assert "Battle at Ford: its game waits for you." in page("referee", DESK)


def test_a_blind_referee_sees_neither_the_armies_nor_the_result(war):
    ford = child(war)
    desk = f"/c/{ford.slug}/referee/"
    language = f"/api/campaigns/{ford.slug}/referee/overrides/"
    assert "data-map" in page("referee", desk)
    assert caller("referee").get(language).json()["things"]
    Campaign.objects.update(blind=Campaign.Blind.ALL)
    assert " to move" not in page("referee", DESK)
    assert "data-map" not in page("referee", desk)
    assert not caller("referee").get(language).json()["things"]

    play_out(ford)
    tend_battles(war.id)

    assert "Blue wins" not in page("referee", desk, DESK, "/c/war/")
    Campaign.objects.update(blind=Campaign.Blind.NONE)
    assert page("referee", desk, DESK, "/c/war/").count("Blue wins") == 3


def test_nobody_else_finds_a_battle_or_learns_that_there_is_one(war):
    ford = child(war)
    Campaign.objects.filter(id=war.id).update(has_spectators=True)
    play_out(ford)  # its fog has lifted, but only for its own players
    tend_battles(war.id)
    green = caller("Green")

    for client in green, caller(None):
        for address in every_address(ford):
            response = client.get(address)
            assert response.status_code in (401, 404, 405) or response.url.startswith("/sign-in/"), address
    for address in "/", "/api/campaigns/", *(each.replace("/S1/", "/S3/") for each in every_address(war)):
        text = text_of(green.get(address))
        assert ford.slug not in text, address
        assert "Ford" not in text, address


def test_the_api_ties_a_battle_to_its_campaign_and_a_seats_token_reaches_it(war):
    ford, secret = child(war), new_secret()
    make_token(person=person("Red"), name="bot", secret=secret, seat=war.seats.get(name="Red"))
    client = client_of("Red", headers={"Authorization": f"Bearer {secret}"})
    for game in war.children.all():
        game.seats.update(holder=person("Red"))  # even then, the token is for one side of one battle

    listed = client.get("/api/campaigns/").json()["results"]
    assert [(each["slug"], each["parent"], each["children"], each["my_seats"]) for each in listed] == [
        ("war", None, [ford.slug], ["S1"]),
        (ford.slug, "war", [], ["S2"]),
    ]

    resign(ford.seats.get(name="Blue"))
    tend_battles(war.id)
    status = client.get(f"/api/campaigns/{ford.slug}/").json()
    battle = status["battle"]
    assert (status["winners"], battle["state"], battle["sides"]) == (["S2"], "settled", {"S1": "S2", "S2": "S1"})
    assert (battle["result"]["winner"], battle["result"]["scale"]) == ("S2", "major")


def test_more_battles_take_no_more_queries():
    def counts(slug):
        for name, address in ("Red", "/"), ("Red", "/api/campaigns/"), ("referee", "/"), ("referee", f"/c/{slug}/"):
            client = caller(name)
            client.get(address)
            with CaptureQueriesContext(connection) as captured:
                client.get(address)
            yield len(captured)

    feud(slug="small")
    before = list(counts("small"))
    feud("Red", "Blue", "Green", "Gold", slug="large")
    assert list(counts("large")) == before


def test_a_battles_card_leads_into_its_game_and_the_referee_may_rule_on_it():
    campaign = empires_at_war("linked")

    for address in room(campaign, "Red"), f"{room(campaign, 'Red')}diplomacy/":
        text = page("Red", address)
        assert text.count(f'href="{room(campaign.children.get(), "Red")}">') == 1 + (address == "/c/war/S1/")
        assert "give your answer" not in text
    assert "A ruling stops that game" in page("referee", f"{DESK}results/")


def test_the_war_room_tells_both_sides_that_their_battle_is_disputed():
    campaign = empires_at_war("tabletop")
    send(campaign, "Red", "RESULT WINNER ME MINOR LOST 0 KILLED 100")
    before = stamp(campaign, "Red")

    send(campaign, "Blue", "DISPUTE")

    assert stamp(campaign, "Red") != before
    assert all("Disputed" in page(name, room(campaign, name)) for name in ("Red", "Blue"))
