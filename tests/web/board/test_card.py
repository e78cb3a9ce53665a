import re

import pytest

from campaign.reports.maps import as_svg
from campaign.turns.selectors import game_now
from tests import playing
from tests.visiting import client_of, start_shipped

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("toy")]
CARD, ARROWS = "/c/trial/S1/board/card/", "/c/trial/S1/board/arrows/"


@pytest.fixture
def game():
    return game_now(start_shipped())


def land_beside(view):
    return list(filter(view.world.is_land, view.world.board.neighbours(view.realm.forces["F1"].hex)))


def test_a_march_takes_a_force_a_verb_and_a_hex(game):
    view, client = game.view("S1"), client_of("Red")
    goals = land_beside(view)

    menu = client.post(CARD, {"area": view.realm.forces["F1"].hex, "token": "F1", "text": "halte f1\nHALT F2"}).text
    step = client.post(CARD, {"subject": "F1", "verb": "MOVE"}).text
    given = client.post(CARD, {"subject": "F1", "verb": "MOVE", "area": goals[0], "point": "0 0"}).text

    assert re.findall(r'data-verb="(\w+)"', menu)[:2] == ["MOVE", "SCOUT"]
    assert 'data-verb="BUILD"' not in menu
    assert re.findall(r'data-remove="(.*?)"', menu) == ["HALT F1"]
    assert f'data-likely="{" ".join(goals)}"' in step
    assert f'data-line="MOVE F1 {goals[0]}" data-given' in given


def test_what_was_typed_counts_when_done_is_pressed(game):
    begun = {"subject": "F1", "verb": "MOVE", "answers": ["-word:N", "-label:under"], "amending": 1}

    step = client_of("Red").post(CARD, begun | {"sort": "under", "typed": "900", "done": 1}).text

    assert 'data-line="MOVE F1 N UNDER 900" data-given' in step


def test_the_arrows_come_without_the_terrain(game):
    goal = land_beside(game.view("S1"))[0]

    svg = client_of("Red").post(ARROWS, {"text": f"nonsense\0\nMOVE F1 {goal}"}).text

    assert f"F1 marches on {goal}" in svg
    assert 'class="terrain"' not in svg


def test_the_map_tells_of_own_forces_and_nothing_of_unseen_hexes(game):
    view = game.view("S1")
    scene = game.ruleset.scene(view, [])
    details = {area.id: area.details for area in scene.areas}
    force = next(token for token in scene.tokens if token.id == "F1")

    assert details[force.area][0] == "In sight now"
    assert all(unit in " ".join(force.details) for unit in view.realm.forces["F1"].units)
    assert {details[hex] for hex in details if view.fog(hex) == "unknown"} == {("Never seen",)}


def test_two_maps_share_no_id_and_each_has_those_that_it_uses(game):
    red, blue = (as_svg(game.ruleset.scene(game.view(seat), [])) for seat in ("S1", "S2"))
    defined = set(re.findall(r' id="(.*?)"', red))

    assert defined.isdisjoint(re.findall(r' id="(.*?)"', blue))
    assert set(re.findall(r"#(map-[\w-]+)", red)) <= defined


def test_a_refused_number_comes_back_as_typed():
    playing.start()

    response = client_of("Red").post(CARD, {"verb": "BID", "sort": "coins", "typed": "4000"})

    assert response.status_code == 400
    assert "4000 is not between 0 and 999" in response.text
    assert 'value="4000"' in response.text


@pytest.mark.parametrize(
    "posted", [{"verb": "AGREE"}, {"verb": "BID", "subject": "F9"}, {"verb": "BID", "answers": ["\0"]}]
)
def test_an_order_that_cannot_be_begun_asks_for_a_reload(posted):
    playing.start()

    assert client_of("Red").post(CARD, posted).status_code == 409


def test_a_seat_that_is_not_awaited_is_offered_only_what_acts_at_once():
    playing.start(one_at_a_time=True)

    listed = client_of("Blue").post("/c/trial/S2/board/card/", {"list": 1}).text

    assert re.findall(r'data-verb="(\w+)"', listed) == ["YIELD", "BEG"]


@pytest.mark.parametrize("url", [CARD, ARROWS])
def test_a_rival_finds_no_board(url):
    playing.start()

    assert client_of("Blue").post(url).status_code == 404
