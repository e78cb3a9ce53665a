import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaign.journal.models import FigureTally, Snapshot
from campaign.referee.undoing import annul
from campaign.reports.figures import figures_by_turn
from campaign.reports.loading import turn_as_known, turn_without_fog
from campaign.roster.models import Campaign
from campaign.turns.selectors import current_opening, game_now, history_of, opening_of_turn
from tests.playing import resolve, send, start
from tests.refereeing import warrant
from tests.visiting import client_of, start_shipped

AFTER_THE_END = ["/c/trial/war/", "/c/trial/war/1.json", "/c/trial/war/S2/1/", "/c/trial/dice/rolls.jsonl"]
PURSES = {1: (20, 20), 2: (18, 13), 3: (15, 9)}


def purses(campaign):
    return {turn: (seats["S1"]["purse"], seats["S2"]["purse"]) for turn, seats in figures_by_turn(campaign).items()}


def queries(client, path):
    with CaptureQueriesContext(connection) as made:
        assert client.get(path).status_code == 200
    return len(made)


def test_a_still_has_the_seats_own_orders_and_a_link_to_its_report(running):
    still = client_of("Red").get("/c/trial/S1/history/1.json").json()

    assert still["title"] == "Turn 1: Round 1"
    assert "BID 2" in still["words"]
    assert "BID 7" not in still["words"]
    assert "/c/trial/S1/report/1/" in still["words"]


def test_a_seats_chart_has_its_own_figures_alone(running):
    [chart] = client_of("Red").get("/c/trial/S1/history/").context["charts"]

    assert all(f'"figure">{coins}<' in chart for coins in (20, 18, 15))
    assert not any(other in chart for other in ("Blue", ">13<", ">9<"))


@pytest.mark.parametrize("typed", ["0", "4", "soon", "9" * 5000, "1\0"], ids=["0", "4", "word", "huge", "nul"])
def test_a_turn_that_is_not_one_is_refused_and_kept(running, typed):
    answer = client_of("Red").get("/c/trial/S1/history/", {"turn": typed, "page": typed})

    assert answer.status_code == 400
    assert "Give a turn from 1 to 3." in answer.text
    assert f'value="{typed.strip(chr(0))}"' in answer.text


@pytest.mark.parametrize("lost", [[], [FigureTally], [FigureTally, Snapshot]])
def test_losing_the_caches_loses_no_figure(running, lost):
    assert FigureTally.objects.count() == 3
    for cache in lost:
        cache.objects.all().delete()

    assert purses(running) == PURSES
    assert FigureTally.objects.count() == 3


def test_queries_do_not_grow_with_turns_even_to_refill_the_cache():
    campaign, red, counts = start(rounds=20), client_of("Red"), []
    for turns in 2, 12:
        for _turn in range(turns):
            resolve(campaign, force=True)
        FigureTally.objects.all().delete()
        counts.append([queries(red, f"/c/trial/S1/{page}") for page in ("history/", "history/", "report/")])

    assert counts[0] == counts[1]


def test_a_turn_that_opens_again_takes_the_place_of_it_and_of_those_after(running):
    again = annul(warrant(running), turn=2)

    assert list(history_of(running)) == [opening_of_turn(running, 1), again]


@pytest.mark.parametrize("path", AFTER_THE_END)
def test_the_war_is_there_for_nobody_until_it_is_over(running, path):
    Campaign.objects.update(has_spectators=True)

    assert {client_of(name).get(path).status_code for name in ("Red", "referee", "Stranger")} == {404}
    assert Client().get(path).url.startswith("/sign-in/")


@pytest.mark.parametrize("path", [*AFTER_THE_END, "/c/trial/dice/"])
def test_then_it_is_for_members_and_for_spectators_if_it_has_them(finished, path):
    assert [client_of(name).get(path).status_code for name in ("Red", "referee", "Stranger")] == [200, 200, 404]
    assert Client().get(path).url.startswith("/sign-in/")

    Campaign.objects.update(has_spectators=True)

    assert Client().get(path).status_code == 200


def test_the_war_shows_every_seats_orders_and_reports_but_no_message(finished):
    referee = client_of("referee")
    whole, blues, report = (referee.get(f"/c/trial/war/{page}").text for page in ("", "?eyes=S2", "S1/2/"))

    assert all(shown in whole for shown in ("BID 2", "BID 7", "Red <b>15</b>", "Blue <b>9</b>"))
    assert "BID 7" in blues
    assert "BID 2" not in blues
    assert "You have 18 coins." in report
    assert "owl" not in whole + blues + report
    assert {referee.get("/c/trial/war/", {"eyes": eyes}).status_code for eyes in ("S9", "\0x")} == {404}


def test_a_map_has_the_seats_own_arrows_and_without_fog_everyones():
    campaign = start_shipped()
    opening = current_opening(campaign)
    for seat in campaign.seats.all():
        send(campaign, seat.name, game_now(campaign).bot_text(seat.code))
    resolve(campaign, force=True)

    known, whole = turn_as_known(campaign.seats.get(name="Red"), opening).scene, turn_without_fog(opening).scene

    assert {arrow.owner for arrow in known.arrows} == {"S1"}
    assert "unknown" in {area.fog for area in known.areas}
    assert {arrow.owner for arrow in whole.arrows} == {"S1", "S2"}
    assert {area.fog for area in whole.areas} == {"sight"}
