import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.referee.audit.pages import Filter, log_page
from campaign.referee.looks import look
from campaign.referee.resending import resend_report
from campaign.referee.undoing import annul
from campaign.reports.spreadsheets import as_csv, safe_cell
from campaign.roster.models import Campaign
from tests.api.calling import TRIAL, Caller, refusal
from tests.playing import resolve, send
from tests.refereeing import warrant
from tests.visiting import client_of, person

CONSOLE, API = "/c/trial/referee/", f"{TRIAL}referee/"
SECRET_PAGES = "log.csv", "log/orders/4/", "log/trail/", "mail/"


def lines(campaign, **wanted):
    return log_page(person("referee"), campaign, Filter(**wanted)).lines


def play(campaign, turns=1):
    for _turn in range(turns):
        send(campaign, "Red", "BID 1")
        send(campaign, "Blue", "SPY Red")
        resolve(campaign, force=True)


def blindfold(campaign):
    campaign.blind = Campaign.Blind.ALL
    campaign.save()


def test_the_log_is_filtered_by_turn_seat_and_kind(campaign):
    play(campaign, 2)

    found = lines(campaign, turn=1, seat="S1", kind="orders")

    assert [(line.item.order, line.item.details) for line in found] == [("BID 1", ("reason: bid",)), ("", ("BID 1",))]
    assert {line.turn for line in found} == {1}


def test_rolls_are_folded_away_unless_asked_for(campaign):
    play(campaign)

    assert not [line for line in lines(campaign) if line.kind == "dice"]
    assert [line.item.title for line in lines(campaign, kind="dice")] == ["Blue", "Red"]


def test_a_ruleset_without_a_chronicle_is_told_plainly(campaign):
    play(campaign)

    [scored] = lines(campaign, turn=1, seat="S1", kind="game")

    assert (scored.item.text, scored.item.details[:2]) == ("Scored.", ("seat: Red", "spent: 1"))


def test_pages_hold_every_line_once(campaign):
    play(campaign, 5)

    paged = [line["sequence"] for line in paged_log(routine="true")]

    assert paged == list(range(campaign.stream.entries.count(), 0, -1))


def paged_log(**query):
    referee, cursor = Caller("referee"), {}
    while True:
        page = referee.read(f"{API}log/", limit=17, **query, **cursor)
        yield from page["results"]
        if not page["next"]:
            return
        cursor = {"cursor": page["next"]}


def test_a_page_costs_the_same_in_an_older_campaign(campaign):
    referee, counts = client_of("referee"), []
    for _stretch in range(2):
        play(campaign, 4)
        with CaptureQueriesContext(connection) as queries:
            assert referee.get(f"{CONSOLE}log/").status_code == 200
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_only_messages_to_the_referee_are_shown(campaign):
    send(campaign, "Red", "SAY TO Blue: ambush\nSAY TO REFEREE: <b>query</b>\nSAY ANONYMOUSLY: libel")

    page = client_of("referee").get(f"{CONSOLE}log/?kind=messages").text

    assert "Red sent a private message to Blue." in page
    assert "&lt;b&gt;query" in page
    assert "ambush" not in page
    assert len(lines(campaign, kind="messages", seat="S1")) == 2  # the letter has no sender


def test_annulled_events_stay_and_are_marked_but_messages_stand(campaign):
    play(campaign)
    send(campaign, "Red", "SAY TO Blue: hello")
    play(campaign)
    annul(warrant(campaign, "A wrong die."), turn=1)

    told = lines(campaign)

    assert {line.is_annulled for line in told if line.kind == "game" and line.turn} == {True}
    assert [line.is_annulled for line in told if line.kind == "messages"] == [False]
    assert [(line.author, line.reason) for line in told if line.author] == [("referee@example.org", "A wrong die.")]


def test_a_blind_referee_gets_the_same_log_whatever_is_hidden(campaign):
    blindfold(campaign)
    look(warrant(campaign, "To settle a doubt."))
    play(campaign)
    before = Caller("referee").read(f"{API}log/", limit=1)

    send(campaign, "Red", "BID 2\nSAY TO Blue: hello")
    resend_report(warrant(campaign, "Unannounced."), "S1", 1)

    assert Caller("referee").read(f"{API}log/", limit=1) == before
    assert [(line["sequence"], line["reason"]) for line in before["results"]] == [(None, "To settle a doubt.")]
    assert before["next"] is None
    assert "BID" not in client_of("referee").get(f"{CONSOLE}log/?kind=orders").text


def test_secrets_need_a_look(campaign):
    blindfold(campaign)
    referee, caller = client_of("referee"), Caller("referee")

    assert all("/look/" in referee.get(CONSOLE + page).url for page in SECRET_PAGES)
    for path in "log/4/provenance/", "trails/", "trails/F1/", "held-mail/":
        assert refusal(caller.get(API + path))[1] == "must_look"


def test_a_player_finds_none_of_it(campaign):
    red = client_of("Red")

    assert {red.get(CONSOLE + page).status_code for page in (*SECRET_PAGES, "log/", "reports/")} == {404}
    assert Caller("Red").get(f"{API}log/").status_code == 404


def test_a_bad_filter_is_refused(campaign):
    referee = client_of("referee")

    for query in "turn=99", "seat=%00", "kind=x", f"before={'9' * 30}":
        assert referee.get(f"{CONSOLE}log/?{query}").status_code == 400
    assert Caller("referee").get(f"{API}log/{'9' * 30}/provenance/").status_code == 404


def test_the_export_is_filtered_and_holds_no_formula(campaign):
    play(campaign)
    send(campaign, "Red", "SAY TO REFEREE: =1+1 é")

    answer = client_of("referee").get(f"{CONSOLE}log.csv?kind=messages")

    text = b"".join(answer.streaming_content).decode()
    [row] = csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))
    assert text.startswith("\ufeff")
    assert (row["Turn"], row["What happened"]) == ("2", "'=1+1 é")


@pytest.mark.parametrize(
    "text", ["=1", "+1", "-1", "@a", "\tx", "\rx", "＝1", "＋1", "－1", "＠a", " \u00a0=1", "\u200b=1"]
)
def test_a_cell_cannot_become_a_formula(text):
    assert safe_cell(text) == f"'{text}"


def test_nor_can_it_in_a_program_that_splits_on_another_separator():
    assert b"".join(as_csv([["a;=1", -2, "a = b"]])).decode() == "\ufeffa;'=1,-2,a = b\r\n"
