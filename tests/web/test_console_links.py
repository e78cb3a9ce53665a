import pytest

from campaign.roster.models import Latecomer
from campaign.turns.selectors import current_opening, game_now
from campaign.web.console.fixing.drafts import Draft
from tests.playing import resolve, send, start
from tests.visiting import client_of, person, start_at_the_table
from tests.web.test_army_list import PAGE, mustering

pytestmark = pytest.mark.django_db

DRAFT = "CROWNS Red ADD 5"


def test_the_war_room_offers_the_army_list_only_while_armies_are_raised():
    campaign, client = mustering(), client_of("Red")
    assert PAGE in client.get("/c/trial/S1/").text
    resolve(campaign, force=True)
    assert PAGE not in client.get("/c/trial/S1/").text


def test_the_referees_card_calls_a_piece_by_its_realm_and_not_by_its_stored_id():
    pad = Draft(person("referee"), current_opening(start_at_the_table()), "").pad()
    assert pad.name_of("S1F1") == "Red F1"


def test_ruling_on_a_battle_keeps_the_unsaved_draft():
    campaign, client = start_at_the_table(seed=1), client_of("referee")
    for _month in range(4):
        if not current_opening(campaign).is_window:
            send(campaign, "Red", "MOVE F1 S")
            send(campaign, "Blue", "MOVE F1 N")
            resolve(campaign, force=True)
    send(campaign, "Red", "RESULT WINNER Red MAJOR LOST 100 KILLED 400")
    send(campaign, "Blue", "RESULT WINNER Blue MAJOR LOST 100 KILLED 400")
    crowns = game_now(campaign).state.realms["S1"].crowns
    page = client.post("/c/trial/referee/override/", {"text": DRAFT})
    assert f'name="draft" value="{DRAFT}"' in page.text
    [case] = page.context["cases"]
    form = {field.html_name: field.value() or "" for field in case.act}
    form |= {"battle": case.it.id, "seen": case.seen, "draft": DRAFT}
    form["line"] = case.it.answers[0].line

    refused = client.post("/c/trial/referee/results/", form)
    assert refused.status_code == 400
    assert f'name="text" value="{DRAFT}"' in refused.text

    ruled = client.post("/c/trial/referee/results/", form | {case.act["reason"].html_name: "Blue won."})
    assert "The result is entered" in ruled.text
    assert ruled.context["draft"].lines == [DRAFT]
    assert game_now(campaign).state.realms["S1"].crowns == crowns


def test_a_newcomer_sees_the_seat_that_awaits_them_and_nobody_else_does():
    Latecomer.objects.create(
        campaign=start(), name="Green", holder=person("Green"), author=person("referee").id, sequence=1
    )
    page = client_of("Green").get("/").text
    assert "Green joins as soon as the rules allow" in page
    assert "All is quiet" not in page
    assert "Green" not in client_of("Red").get("/").text
