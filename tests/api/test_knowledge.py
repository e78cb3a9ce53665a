import re
from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from campaign.turns.selectors import game_now
from tests.api.calling import RED, TRIAL, Caller, refusal
from tests.playing import Clock, resolve, send, start
from tests.visiting import start_shipped

READS = ("view/", "reports/", "reports/2/", "map/", "events/", "language/", "sheet/", "receipts/", "messages/")


def play(campaign, *bids):
    for bid in bids:
        send(campaign, "Red", f"BID {bid}\nSAY TO Blue: I bid {bid}")
        resolve(campaign, force=True)


def test_the_view_now_and_as_each_turn_opened(trial, red):
    play(trial, 3)
    send(trial, "Red", "BEG")

    purses = [red.read(f"{RED}view/", **query)["view"]["purse"] for query in ({"turn": 1}, {"turn": 2}, {})]

    assert purses == [20, 17, 18]
    assert refusal(red.get(f"{RED}view/?turn=3")) == (404, "not_found")


def test_the_status_from_start_to_end(trial, red):
    status = red.read(TRIAL)
    assert (status["state"], status["turn"], status["label"], status["winners"]) == ("open", 1, "Round 1", None)
    assert [seat["is_awaited"] for seat in status["seats"]] == [True, None, None]
    assert Caller("referee").read(TRIAL)["is_referee"]

    play(trial, 20)
    send(trial, "Red", "YIELD")

    status = red.read(TRIAL)
    assert (status["state"], status["deadline"], status["winners"]) == ("finished", None, ["S1"])
    assert red.read("/api/campaigns/")["results"][0].items() <= status.items()
    assert red.read(f"{RED}reports/")["results"][0]["is_final"]
    assert red.read(f"{RED}language/")["verbs"] == []


def test_the_status_does_not_tell_who_has_answered_a_window(db, toy):
    campaign, green = start("Red", "Blue", "Green", duel="tabletop"), Caller("Green")
    before = green.read(TRIAL)
    send(campaign, "Blue", "WON Blue")
    assert green.read(TRIAL) == before


def test_reports_skip_the_turns_of_bots(db, toy):
    play(start("Red", bots=1, one_at_a_time=True, rounds=9), 1, 2)
    red = Caller("Red")

    assert [each["turn"] for each in red.all(f"{RED}reports/")] == [5, 3, 1]
    assert refusal(red.get(f"{RED}reports/2/")) == (404, "not_found")
    report = red.read(f"{RED}reports/3/")
    blocks = {section["title"]: section["blocks"] for section in report["sections"]}
    assert blocks["Purse"] == [{"type": "paragraph", "text": "You have 19 coins.", "tone": "plain"}]
    assert blocks["Map"] == [{"type": "map"}]
    assert "You have 19 coins." in report["text"]


def test_events_come_once_each_at_any_page_size_and_resume_later(trial, red):
    empty = red.read(f"{RED}events/")
    play(trial, 3, 4)

    events = red.all(f"{RED}events/", 200)

    a_turn = ["toy.scored", "kernel.verdict", "toy.round_began"]
    assert [(each["turn"], each["type"]) for each in events] == [(turn, kind) for turn in (1, 2) for kind in a_turn]
    assert [each["data"]["spent"] for each in events[::3]] == [3, 4]
    assert not any("audience" in each["data"] for each in events)
    assert red.all(f"{RED}events/", 1) == red.all(f"{RED}events/", 4) == events
    last = red.read(f"{RED}events/", cursor=empty["resume"])
    assert last["results"] == events
    send(trial, "Red", "BEG")
    assert [each["data"]["spent"] for each in red.read(f"{RED}events/", cursor=last["resume"])["results"]] == [-1]
    assert red.read(f"{RED}events/", cursor="99-1")["results"] == []


def test_two_campaigns_that_differ_only_in_hidden_things_look_the_same(db, toy, monkeypatch):
    Clock(monkeypatch)
    calm, busy = (start("Red", "Blue", "Green", slug=slug) for slug in ("calm", "busy"))

    def scheme():
        send(busy, "Blue", 'BEG\nBID 2\nSPY Red\nSAY TO Green: "S1" is weak\nREADY')
        send(busy, "Green", "BEG\nSPY Blue")

    def all_seen(name, code, slug):
        caller, seat = Caller(name), f"/api/campaigns/{slug}/seats/{code}/"
        seen = [caller.read(f"/api/campaigns/{slug}/"), *(caller.read(seat + route) for route in READS)]
        seen += [caller.pages(f"{seat}{route}/", 1) for route in ("events", "receipts", "messages")]
        seen += [caller.read(f"{seat}events/", cursor=f"{a}-{b}", limit=1) for a in range(5) for b in range(5)]
        return re.sub(r"[0-9a-f-]{24,}", "random", str(seen)).replace(slug, "slug")

    for bid in 1, 2:
        scheme()
        play(calm, bid)
        play(busy, bid)
    scheme()

    assert all_seen("Red", "S1", "calm") == all_seen("Red", "S1", "busy")
    assert all_seen("Green", "S3", "calm") != all_seen("Green", "S3", "busy")


def test_no_query_count_grows_with_turns_seats_or_campaigns(db, toy):
    def counts(slug):
        red, found = Caller("Red"), {}
        for route in "../../../", "../../", *READS:
            path = {"../../../": "", "../../": f"{slug}/"}.get(route, f"{slug}/seats/S1/{route}")
            red.read(f"/api/campaigns/{path}")
            with CaptureQueriesContext(connection) as queries:
                red.read(f"/api/campaigns/{path}")
            found[route] = len(queries)
        return found

    play(start(slug="small"), 1)
    small = counts("small")
    play(start("Red", "Blue", "Green", "Gold", bots=2, slug="large", rounds=9), *[1] * 7)

    assert counts("large") == small


@pytest.fixture
def empires(db):
    return start_shipped()


@pytest.mark.pictures
def test_the_map_as_data_keeps_all_its_art_and_shows_the_sheet(empires):
    red, game = Caller("Red"), game_now(empires)
    red.save(*game.bot_sheet("S1"))
    drawn = game.ruleset.scene(game.view("S1"), [])

    scene = red.read(f"{RED}map/")

    assert scene["arrows"]
    assert red.read(f"{RED}map/", turn=1)["arrows"] == []
    colours = [scene["grounds"][area["ground"]]["colour"] for area in scene["areas"]]
    assert colours == [area.ground.colour for area in drawn.areas]
    paths = [scene["symbols"][token["symbol"]]["shapes"][0]["path"] for token in scene["tokens"]]
    assert paths == [token.symbol.shapes[0].path for token in drawn.tokens]
    assert {arrow["pen"] for arrow in scene["arrows"]} <= set(scene["pens"])
    assert Image.open(BytesIO(red.get(f"{RED}map.png", headers={"Accept": "image/png"}).content)).format == "PNG"
    assert red.get(f"{RED}map.svg").content.startswith(b"<svg")
