from tests.playing import resolve, send, start
from tests.visiting import client_of


def test_a_past_report_has_that_turns_news_sheet_and_receipts(running):
    page = client_of("Red").get("/c/trial/S1/report/2/").text

    assert "You have 18 coins." in page
    assert "This turn has closed." in page
    assert "BID 3" in page
    assert "the owl flies tonight" in page
    assert not any(other in page for other in ("BID 2", "BID 4", "13 coins"))
    assert 'rel="prev" href="/c/trial/S1/report/1/"' in page
    assert 'rel="next" href="/c/trial/S1/report/3/"' in page


def test_the_latest_report_calls_for_orders_until_they_are_given_and_not_for_a_reply(running):
    red = client_of("Red")
    page = red.get("/c/trial/S1/report/").text
    assert "You have 15 coins." in page
    assert "Give your orders" in page
    assert "Reply to this mail" not in page

    send(running, "Red", "BID 1")

    assert "Change your orders" in red.get("/c/trial/S1/report/").text


def test_a_turn_to_come_and_another_seats_report_are_not_found(running):
    assert client_of("Red").get("/c/trial/S1/report/4/").status_code == 404
    for name in "Blue", "referee":
        for page in "report/", "report/1/", "history/", "history/1.json":
            assert client_of(name).get(f"/c/trial/S1/{page}").status_code == 404


def test_a_turn_of_bots_leads_to_the_report_that_tells_of_it():
    resolve(start("Red", bots=1, one_at_a_time=True), force=True)
    red = client_of("Red")

    assert red.get("/c/trial/S1/report/2/").url == "/c/trial/S1/report/3/"
    assert 'data-turns="1 3"' in red.get("/c/trial/S1/history/").text
    assert red.get("/c/trial/S1/history/?turn=2").context["opening"].turn == 3


def test_a_message_in_a_receipt_stays_text(running):
    send(running, "Red", "SAY TO Blue: <i>hush</i>")

    assert "&lt;i&gt;hush" in client_of("Red").get("/c/trial/S1/report/").text
