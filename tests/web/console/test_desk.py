import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.referee import looks, reviewing, undoing
from campaign.referee.acts import Impossible
from campaign.roster.models import Address, Campaign
from campaign.turns.deadlines import hold
from campaign.turns.referee_events.looking import SpectatorsSet
from campaign.turns.referee_events.reviewing import RollFixed
from campaign.turns.selectors import current_opening, game_now
from tests.api.calling import Caller, refusal
from tests.mail.post import RED, REFEREE, only, words, work
from tests.playing import journalled, resolve, send, start
from tests.refereeing import warrant
from tests.visiting import client_of, start_shipped

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("toy")]

DESK, API = "/c/trial/referee/", "/api/campaigns/trial/referee/"


def steady(response):
    return re.sub(r'name="(csrfmiddlewaretoken|key|hold)" value="[\w.]+"', "", response.text)


def press(client, path, **typed):
    return client.post(f"{DESK}{path}", {"opening": current_opening(Campaign.objects.get()).id, "key": "k", **typed})


def in_review(*names):
    campaign = start(*names, early_close=True)
    reviewing.set_review(warrant(campaign), 6)
    for seat in campaign.seats.all():
        send(campaign, seat.name, "BID 3\nREADY")
    assert resolve(campaign) == "in review"
    return campaign


def test_the_desk_is_calm_until_something_needs_the_referee():
    campaign, referee = start(duel="tabletop"), client_of("referee")
    assert "Nothing needs you" in referee.get(DESK).text
    send(campaign, "Red", "WON Red\nSAY TO REFEREE: <b>He cheats\nSAY TO Blue: private")
    send(campaign, "Blue", "WON Blue")
    hold(current_opening(campaign), "outage")
    campaign.seats.filter(name="Blue").update(missed_turns=2)
    Address.objects.filter(key=RED).update(bounced_at=timezone.now())
    page = referee.get(DESK).text
    wanted = "Outages have", "is disputed", "not reaching Red", "Blue has missed 2 turns", "&lt;b&gt;He cheats"
    assert [text for text in wanted if text not in page] == []
    assert not any(text in page for text in ("Nothing needs you", "private"))


def test_an_annulled_turn_is_on_the_desk_and_shows_the_real_dice_only_until_a_sheet_is_unlocked():
    campaign, referee = start(), client_of("referee")
    resolve(campaign, force=True)
    undoing.annul(warrant(campaign))
    assert ("is annulled" in referee.get(DESK).text, "Real dice" in referee.get(f"{DESK}trial/").text) == (True, True)
    undoing.unlock(warrant(campaign), seats=["S1"], deadline=timezone.now() + timedelta(days=1))
    assert ("is annulled" in referee.get(DESK).text, "Real dice" in referee.get(f"{DESK}trial/").text) == (False, False)


def test_nobody_else_reaches_any_of_it():
    start()
    red, caller = client_of("Red"), Caller("Red")
    pages = "", "as/S1/", "trial/", "trial/roll/", "blind/", "spectators/", "review/", "release/"
    assert {ask(DESK + page).status_code for page in pages for ask in (red.get, red.post)} == {404}
    routes = "desk/", "view/", "view/S1/", "trial/", "trial/roll/", "look/", "blind/", "review/", "release/"
    assert {ask(API + route).status_code for route in routes for ask in (caller.get, caller.post)} == {404}


def test_a_blind_referee_learns_nothing_of_a_rival_until_looking():
    campaign = start("Referee Green", "Red", extra_time=timedelta(days=1))
    referee, caller = client_of("referee"), Caller("referee")

    def seen():
        return [steady(referee.get(page)) for page in (DESK, f"{DESK}trial/", "/c/trial/")], caller.read(f"{API}desk/")

    before = seen()
    send(campaign, "Red", "BID 17\nREADY")
    campaign.seats.filter(name="Red").update(missed_turns=3, has_caretaker=True)
    assert seen() == before
    assert all("/look/" in referee.get(DESK + page).url for page in ("as/S2/", "trial/roll/?rule=toy.luck&nth=1"))
    assert {refusal(caller.get(API + route))[1] for route in ("view/", "view/S2/", "trial/")} == {"must_look"}

    opening = str(current_opening(campaign).id)
    assert caller.send("POST", f"{API}look/", {"opening": opening, "reason": "A stuck turn."}).status_code == 200
    assert "BID 17" in referee.get(f"{DESK}as/S2/").text
    assert caller.read(f"{API}view/")["sheets"] == {"S2": ["BID 17"]}
    assert caller.read(f"{API}view/S2/")["view"]["purse"] == 20
    assert "Reason: A stuck turn." in client_of("Red").get("/c/trial/").text


def test_a_blind_referees_mail_names_neither_the_silent_nor_who_asked_for_time():
    campaign = start("Red", "Blue", extra_time=timedelta(days=1))
    looks.set_blind(warrant(campaign), "all")
    work()
    send(campaign, "Blue", "EXTEND 1d")
    assert "Blue" not in words(only(work(), REFEREE))
    told = []
    for cause in "silence", "mail", "late":
        campaign.refresh_from_db()
        hold(current_opening(campaign), cause)
        told.append((words(only(work(), REFEREE)), steady(client_of("referee").get(DESK))))
    assert told[0] == told[1] == told[2]


def test_ending_blind_mode_counts_as_a_look():
    campaign, referee = start("Referee Green", "Red"), client_of("referee")
    work()
    with pytest.raises(Impossible, match="counts as a look"):
        looks.set_blind(warrant(campaign, ""), "none")
    assert press(referee, "blind/", blind="all").status_code == 302
    assert "counts as a look" not in words(only(work(), RED))
    assert press(referee, "blind/", blind="none").status_code == 400
    press(referee, "blind/", blind="none", reason="We all agreed.")
    assert all(text in words(only(mails, RED)) for mails in [work()] for text in ("counts as a look", "all agreed"))


def test_the_record_is_paged_by_what_was_announced_alone():
    campaign, red = start(), client_of("Red")
    for hours in range(2, 14):
        reviewing.set_review(warrant(campaign), hours)
        looks.set_spectators(warrant(campaign), hours % 2 == 0)
    pages = [red.get("/c/trial/", {"record": page}).text for page in ("\0", 2, 3)]
    assert [re.findall(r"up to (\d+) hours", page) for page in pages] == [[*map(str, range(13, 3, -1))], ["3", "2"], []]
    assert ["?record=2#" in pages[0], "?record=3#" in pages[1]] == [True, False]


def test_the_desk_takes_no_more_queries_with_more_seats_and_turns():
    referee, counts = client_of("referee"), []
    for slug, names, turns in ("small", "AB", 1), ("large", "ABCDEF", 4):
        campaign = start(*names, slug=slug)
        for _turn in range(turns):
            resolve(campaign, force=True)
        for name in names:
            send(campaign, name, "BID 1\nSAY TO REFEREE: hello")
        with CaptureQueriesContext(connection) as queries:
            assert referee.get(f"/c/{slug}/referee/").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_spectators_switch_is_on_the_record():
    campaign = start()
    press(client_of("referee"), "spectators/", open="")
    assert Client().get("/c/trial/watch/").status_code == 200
    assert [act.is_open for act in journalled(campaign, SpectatorsSet)] == [True]


def test_players_see_that_a_turn_is_with_the_referee_who_may_release_it_blind_and_once():
    campaign, red, referee = in_review("Referee Green", "Red"), client_of("Red"), client_of("referee")
    assert all("is with the referee" in red.get(page).text for page in ("/", "/c/trial/", "/c/trial/S2/"))
    shown = {"opening": current_opening(campaign).id, "key": "k"}
    assert [referee.post(f"{DESK}release/", shown).status_code for _click in range(2)] == [302, 302]
    assert referee.post(f"{DESK}release/", shown | {"key": "other"}).status_code == 409
    assert current_opening(campaign).turn == 2


def test_a_roll_is_fixed_and_unfixed_from_the_trial():
    campaign, referee = in_review(), client_of("referee")
    roll = "trial/roll/?rule=toy.luck&subject=S1&nth=1&dice="
    assert roll.replace("&", "&amp;") in referee.get(f"{DESK}trial/").text
    for bad in "7", "", "9" * 5000, "\0":
        refused = press(referee, roll, face1=bad, reason="Kept text")
        assert (refused.status_code, "Kept text" in refused.text) == (400, True)
    assert press(referee, roll.replace("S1", "S9"), reason="Why").status_code == 409
    press(referee, roll, face1="6", reason="Why")
    assert "Fixed rolls" in referee.get(f"{DESK}trial/?seat=S1").text
    press(referee, roll, unfix="")
    assert [fix.faces for fix in journalled(campaign, RollFixed)] == [(6,), ()]


def test_the_api_sets_review_tries_a_turn_fixes_a_roll_and_releases():
    campaign, caller = in_review(), Caller("referee")

    def post(route, **body):
        return caller.send("POST", API + route, {"opening": str(current_opening(campaign).id), "reason": "Why", **body})

    assert post("review/", hours=0).status_code == 400
    post("review/", hours=None)
    assert caller.read(f"{API}review/")["hours"] is None
    assert post("trial/roll/", rule="toy.luck", subject="S2", nth=1, faces=[9]).status_code == 400
    post("trial/roll/", rule="toy.luck", subject="S2", nth=1, faces=[2])
    trial = caller.read(f"{API}trial/", seat="S1")
    assert [(roll["about"], roll["faces"]) for roll in trial["rolls"] if roll["is_fixed"]] == [("Blue", [2])]
    assert (trial["dice"], "You have 17 coins." in str(trial["report"])) == (None, True)
    assert post("release/").json()["turn"] == 2


def test_the_desk_draws_every_seats_orders_and_the_trial_words_its_rolls():
    campaign, referee = start_shipped(), client_of("referee")
    for seat in campaign.seats.all():
        send(campaign, seat.name, game_now(campaign).bot_text(seat.code))
    assert {arrow.owner for arrow in referee.get(DESK).context["scene"].arrows} >= {"S1", "S2"}
    groups = referee.get(f"{DESK}trial/?dice=0123456789ab").context["roll_groups"]
    assert groups
    assert not any(title.startswith("empires.") or "S1" in roll.subject for title, rolls in groups for roll in rolls)
