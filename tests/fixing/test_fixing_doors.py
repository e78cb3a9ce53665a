"""The console's pages and the API."""

import html
import re

import pytest

from campaign.roster.models import Campaign
from campaign.roster.services import Contact
from campaign.turns.referee_events.fixing import OverrideMade, StoryTold
from campaign.turns.schedules import Interval
from campaign.turns.selectors import current_opening, game_now
from campaign.turns.starting import start_campaign
from rules.kernel.scenarios import parse_scenario
from tests.api.calling import TRIAL, Caller, refusal
from tests.mail.post import REFEREE, answer, sheet, words, work
from tests.mail.test_tabletop import SCENARIO
from tests.playing import TURN, journalled, resolve, send
from tests.visiting import client_of

CONSOLE, API = "/c/trial/referee/", f"{TRIAL}referee/"
PAGES = ("override/", "override/card/", "override/pieces/", "override/preview/", "results/", "orders/", "story/")


def hidden(page):
    found = re.findall(r'type="hidden" name="([\w-]+)" value="([^"]*)"', page.text)
    return {name: html.unescape(value) for name, value in found}


def test_a_player_reaches_none_of_it(campaign):
    red = client_of("Red")
    assert {red.post(CONSOLE + page).status_code for page in PAGES} == {404}
    assert refusal(Caller("Red").get(f"{API}overrides/")) == (404, "not_found")


def test_a_blind_referee_is_sent_to_take_a_look(campaign):
    Campaign.objects.update(blind=Campaign.Blind.ALL)
    referee, api = client_of("referee"), Caller("referee")
    for page in "override/card/", "override/pieces/", "override/preview/", "orders/":
        assert "/look/" in referee.post(CONSOLE + page, {"text": "GIVE Red 1"}).url
    assert "GIVE" not in referee.post(f"{CONSOLE}override/", {"add": "GIVE Red 1"}).text
    assert api.read(f"{API}overrides/")["verbs"] == []
    assert refusal(api.get(f"{API}seats/S1/sheet/")) == (403, "must_look")


def test_a_draft_is_filled_previewed_and_committed_once(campaign):
    referee, preview = client_of("referee"), f"{CONSOLE}override/preview/"
    form = {"picked": "DOCK 0", "fill": "", "dock-0-shape": "0", "dock-0-seat": "S2", "text": "GIVE Red 1\0"}
    refused = referee.post(f"{CONSOLE}override/", form | {"dock-0-amount": "21"})
    assert (refused.status_code, "Blue is in debt" in refused.text, 'value="21"' in refused.text) == (400, True, True)
    assert "GIVE Red 1\nDOCK Blue 5<" in referee.post(f"{CONSOLE}override/", form | {"dock-0-amount": "5"}).text
    assert referee.post(preview, {"text": "DOCK Blue 21"}).status_code == 400

    shown = referee.post(preview, {"text": "DOCK Blue 5"})
    assert ("Blue gets this mail" in shown.text, "Red is told nothing." in shown.text) == (True, True)
    assert referee.post(preview, hidden(shown) | {"commit": ""}).status_code == 400
    send(campaign, "Blue", "BEG")
    again = referee.post(preview, hidden(shown) | {"commit": "", "reason": "A miscount."})
    assert (again.status_code, "21 → 16" in again.text, 'value="A miscount."' in again.text) == (409, True, True)
    for _click in range(2):
        assert referee.post(preview, hidden(again) | {"commit": "", "reason": "A miscount."}).status_code == 302
    assert [made.line for made in journalled(campaign, OverrideMade)] == ["DOCK S2 5"]


def test_a_sheet_that_moved_is_shown_before_it_can_be_replaced(campaign):
    referee, url, typed = client_of("referee"), f"{CONSOLE}orders/?seat=S1", {"lines": "BID 7", "reason": "By phone."}
    page = referee.get(url)
    send(campaign, "Red", "BID 2")

    again = referee.post(url, hidden(page) | typed)
    assert (again.status_code, "BID 2" in again.text, "BID 7" in again.text) == (409, True, True)
    assert (referee.post(url, hidden(again) | typed).status_code, sheet(campaign)) == (302, ["BID 7"])


def test_a_players_message_is_answered_with_a_story(campaign):
    send(campaign, "Red", "SAY TO REFEREE: May I?")
    referee = client_of("referee")
    page = referee.get(f"{CONSOLE}story/?to=S1")
    assert "May I?" in page.text

    for _click in range(2):
        referee.post(f"{CONSOLE}story/", hidden(page) | {"to": "S1", "text": "You may."})
    assert [(story.to, story.text) for story in journalled(campaign, StoryTold)] == [(("S1",), "You may.")]


def test_the_api_previews_commits_enters_orders_and_tells_stories(campaign):
    api = Caller("referee")
    act = {"opening": api.read(f"{API}overrides/")["opening"], "reason": "A miscount."}
    shown = api.send("POST", f"{API}overrides/preview/", act | {"lines": ["DOCK Blue 5"]}).json()
    assert [bool(told["mail"]) for told in shown["told"]] == [False, True, False]

    body = act | {"lines": ["DOCK Blue 5"], "seen": shown["seen"]}
    assert [api.send("POST", f"{API}overrides/", body, "k").json()["is_repeat"] for _ in range(2)] == [False, True]
    assert refusal(api.send("POST", f"{API}overrides/", body)) == (409, "impossible")
    assert refusal(api.send("POST", f"{API}overrides/", act | {"lines": ["DOCK Blue 16"]})) == (400, "invalid")

    body = act | {"lines": ["BID 7"], "revision": api.read(f"{API}seats/S1/sheet/")["revision"]}
    assert api.send("PUT", f"{API}seats/S1/sheet/", body).status_code == 200
    assert refusal(api.send("PUT", f"{API}seats/S1/sheet/", body)) == (409, "sheet_changed")
    assert refusal(api.send("POST", f"{API}stories/", act | {"to": ["S9"], "text": "Rain."})) == (400, "invalid")
    assert api.send("POST", f"{API}stories/", act | {"to": ["all"], "text": "Rain."}).status_code == 200


@pytest.fixture
def dispute(fixable):
    players = [(name, Contact(f"{name.lower()}@example.org")) for name in ("Red", "Blue")]
    loaded, schedule = parse_scenario(SCENARIO), Interval(TURN)
    campaign = start_campaign(
        loaded=loaded, slug="trial", referee=Contact(REFEREE), players=players, schedule=schedule, seed=1
    )
    while not current_opening(campaign).is_window:
        send(campaign, "Red", "MOVE F1 S")
        send(campaign, "Blue", "MOVE F1 N")
        resolve(campaign, force=True)
    send(campaign, "Red", "RESULT WINNER ME MAJOR LOST 11 KILLED 402 FALLEN E1")
    send(campaign, "Blue", "RESULT WINNER ME MINOR LOST 13 KILLED 204")
    return campaign


def test_a_blind_referee_settles_a_battle_of_empires_and_sees_no_roster(dispute):
    referee, url = client_of("referee"), f"{CONSOLE}results/"
    [battle] = game_now(dispute).state.war.battles
    secrets = {"Led by", *(f" {party.troop_points}" for party in battle.sides)}
    assert all(secret in referee.get(url).text for secret in secrets)
    Campaign.objects.update(blind=Campaign.Blind.ALL)

    [asking], page = [mail for mail in work() if "ruling" in mail["Subject"]], referee.get(url)
    [receipt] = answer(asking, "RESULT WINNER Red MINOR LOST 99999 KILLED 1")
    form = {"winner": "S1", "scale": "MINOR", "lost": "99999", "killed": "1"}
    given = hidden(page) | {f"act-battle-{battle.hex}-reason": "I saw it."}
    refused = referee.post(url, given | {f"battle-{battle.hex}-{name}": value for name, value in form.items()})
    assert (refused.status_code, "cannot have 99999 points fallen" in refused.text) == (409, True)
    assert all("Red reports: a major victory" in text for text in (words(receipt), page.text))
    for text in words(asking), words(receipt), page.text, refused.text:
        assert [secret for secret in secrets if secret in text] == []

    upheld = re.search(r'name="line" value="([^"]*)">Uphold Red', page.text)[1]
    assert referee.post(url, given | {"line": upheld}).status_code == 302
    assert game_now(dispute).state.war.battles[0].settled == battle.claims[battle.side_of("S1")]
