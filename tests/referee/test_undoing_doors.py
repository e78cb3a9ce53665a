"""Annulment from the console, the API and the command line, and what the players' pages then show."""

import json
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from campaign.referee.fixing import override
from campaign.referee.undoing import annul, rerun
from campaign.referee.undone import undone_by
from campaign.turns.selectors import current_opening
from tests.api.calling import TRIAL, Caller, refusal
from tests.mail.post import sheet, work
from tests.playing import resolve, send, start
from tests.refereeing import warrant
from tests.visiting import client_of, person, start_shipped

PAGE, ROOM = "/c/trial/referee/annul/", "/c/trial/S1/"


@pytest.fixture
def campaign(db, toy):
    """At turn 3. Red begged in turns 2 and 3, and has orders for turn 3."""
    started = start(rounds=3, has_spectators=True)
    for text in "BID 2", "BID 3\nBEG":
        send(started, "Red", text)
        resolve(started, force=True)
    send(started, "Red", "BID 11\nBEG")
    return started


def posted(campaign, **fields):
    return {"opening": current_opening(campaign).id, "key": "k", "reason": "Misread.", **fields}


def test_the_page_says_what_is_undone_and_who_has_seen_it(campaign):
    work()
    page = client_of("referee").get(PAGE, {"turn": 2})
    undone = page.context["undone"]
    assert (undone.standing, undone.lost) == ([(2, "Red", "BEG")], [(3, "Red", "BEG")])
    assert page.text.count("Was sent the report of turn 3.") == 2
    assert page.text.count("Has orders for turn 3.") == 1


def test_a_blind_referee_annuls_without_learning_a_secret(campaign):
    type(campaign).objects.update(blind="all")
    work()
    referee = client_of("referee")
    page = referee.get(PAGE, {"turn": 1}).text
    assert not any(secret in page for secret in ("BEG", "Has orders", "Turn 3: Round"))
    preview = Caller("referee").get(f"{TRIAL}referee/annul/?turn=1").json()
    assert (preview["lost"], [seat["ordered_for"] for seat in preview["seats"]]) == ([], [[], []])
    assert referee.post(PAGE, posted(campaign, turn=1)).status_code == 302


def test_the_console_annuls_unlocks_and_reruns_once_for_a_double_click(campaign):
    referee, deadline = client_of("referee"), f"{timezone.now() + timedelta(days=2):%Y-%m-%dT%H:%M}"
    for path, fields in ("", {"turn": 2}), ("unlock/", {"seats": ["S1"], "deadline": deadline}), ("rerun/", {}):
        form = posted(campaign, **fields)
        assert [referee.post(PAGE + path, form).status_code for _click in range(2)] == [302, 302]
        assert referee.get(PAGE).status_code == 200
    assert (current_opening(campaign).turn, campaign.openings.count()) == (3, 5)


@pytest.mark.parametrize("turn", ["3", "x\0", "9" * 5000])
def test_a_bad_turn_is_refused_with_its_cause(campaign, turn):
    referee = client_of("referee")
    for page in referee.get(PAGE, {"turn": turn}), referee.post(PAGE, posted(campaign, turn=turn)):
        assert (page.status_code, "from 1 to 2" in page.text) == (400, True)


def test_a_player_reaches_none_of_it(campaign):
    for path in "", "unlock/", "rerun/":
        assert client_of("Red").post(PAGE + path, posted(campaign, turn=1)).status_code == 404
    assert Caller("Red").get(f"{TRIAL}referee/annul/").status_code == 404


def test_no_page_shows_an_annulled_turn(campaign):
    annul(warrant(campaign), turn=2)
    red = client_of("Red")
    assert "your sheet is locked" in red.get(ROOM).text
    assert red.get(f"{ROOM}history/").context["turns"] == [1, 2]
    assert "BID 3" in red.get(f"{ROOM}report/2/").text
    for path in f"{ROOM}report/", f"{ROOM}gazette/", "/c/trial/watch/":
        assert (red.get(f"{path}2/").status_code, red.get(f"{path}3/").status_code) == (200, 404)


def test_the_war_room_offers_earlier_orders_back(campaign):
    annul(warrant(campaign))
    rerun(warrant(campaign))
    red = client_of("Red")
    page = red.get(ROOM)
    assert ("BID 11" in page.text, sheet(campaign)) == (True, [])
    red.post(ROOM, {"offered": "", "editor": page.context["room"].editor.token, "text": "", "revision": 0})
    assert sheet(campaign) == ["BID 11"]


def test_an_api_client_is_told_to_go_back(campaign):
    red, seat = Caller("Red"), f"{TRIAL}seats/S1/"
    before = red.get(f"{seat}events/").json()
    body = {"opening": str(current_opening(campaign).id), "reason": "Misread.", "turn": 2}
    assert Caller("referee").send("POST", f"{TRIAL}referee/annul/", body).json()["state"] == "held"

    [news] = red.get(f"{seat}events/", {"cursor": before["resume"]}).json()["results"]
    assert (news["turn"], news["type"], news["data"]["kept"]) == (2, "service.rewound", 1)
    first_turn = [event for event in before["results"] if event["turn"] == 1]
    assert red.get(f"{seat}events/").json()["results"] == [*before["results"][: len(first_turn) + 1], news]
    assert [report["turn"] for report in red.get(f"{seat}reports/").json()["results"]] == [2, 1]
    assert refusal(red.save("BID 1")) == (409, "sheet_locked")


def test_the_dice_page_checks_each_roll_against_the_secret_of_its_time(campaign):
    resolve(campaign, force=True)
    annul(warrant(campaign))
    campaign.refresh_from_db()
    sealed = client_of("Red").get("/c/trial/dice/").text
    assert (campaign.commitment in sealed, campaign.secret_hex in sealed) == (True, False)
    rerun(warrant(campaign))
    assert "All 8 rolls were worked out again" in client_of("Red").get("/c/trial/dice/").text


def test_the_command_line_annuls_and_resolves_again(campaign, monkeypatch):
    monkeypatch.setattr("campaign.management.commands.campaign.prepare_database", lambda: None)

    def run(*words):
        call_command("campaign", *words, "trial", "--json", stdout=(out := StringIO()))
        return json.loads(out.getvalue())

    assert run("annul", "--reason", "Misread.")["state"] == "held"
    assert run("annul", "--reason", "Misread.", "--turn", "1")["turn"] == 1
    assert run("resolve")["turn"] == 2
    assert run("verify")["annulments"] == 2


def test_an_override_that_would_be_undone_is_shown_with_the_sides_names(db):
    campaign = start_shipped("empires", "Red", "Blue")
    resolve(campaign, force=True)
    override(warrant(campaign), lines=["CROWNS Red ADD 5", "PROVISIONS Blue F1 SET 1"])

    undone = undone_by(person("referee"), current_opening(campaign), 1)

    assert [deed.words for deed in undone.lost] == ["CROWNS Red ADD 5", "PROVISIONS Blue F1 SET 1"]
