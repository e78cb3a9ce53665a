import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.turns import sending
from campaign.turns.events import LetterPosted, MessageSent
from campaign.turns.threads import PAGE, messages_of, say
from tests.playing import journalled, resolve, send, start
from tests.visiting import client_of

RED, BLUE, GREEN = (f"/c/trial/S{n}/" for n in (1, 2, 3))
HTMX = {"HX-Request": "true"}


@pytest.fixture
def campaign(clock):
    return start("Red", "Blue", "Green", bots=1, rounds=9)


def page(who, path, **options):
    response = client_of(who).get(path, **options)
    assert response.status_code == 200
    return response.text


def newest(campaign, code):
    return messages_of(campaign.seats.get(code=code)).messages[0].id


def test_a_new_message_goes_once_and_opens_its_thread(campaign):
    for _click in range(2):
        response = client_of("Red").post(RED + "diplomacy/new/", {"to": ["S3", "S2"], "text": "<b>Hi", "key": "k"})

    assert response.url == RED + "diplomacy/with/S2-S3/#end"
    assert [(sent.to, sent.text) for sent in journalled(campaign, MessageSent)] == [(("S2", "S3"), "<b>Hi")]
    assert "&lt;b&gt;Hi" in page("Blue", BLUE + "diplomacy/with/S1-S3/")


def test_a_form_that_the_back_button_brought_sends_its_new_text(campaign):
    for text in "one", "two":
        client_of("Red").post(RED + "diplomacy/with/all/", {"text": text, "key": "k"})

    assert [sent.text for sent in journalled(campaign, MessageSent) if sent.to_all] == ["one", "two"]


@pytest.mark.parametrize("data", [{}, {"to": "S9"}, {"to": "S2", "text": "Dear\0 Blue"}])
def test_a_message_that_cannot_go_is_kept_in_its_form(campaign, data):
    response = client_of("Red").post(RED + "diplomacy/new/", {"text": "Dear Blue"} | data)

    assert (response.status_code, "Dear" in response.text, journalled(campaign, MessageSent)) == (400, True, [])


def test_the_site_and_mail_share_one_limit_which_passes(campaign, clock, monkeypatch):
    monkeypatch.setattr(sending, "MAX_AN_HOUR", 2)
    receipt = send(campaign, "Red", "SAY TO Blue: one\nSAY TO Blue: two\nSAY TO Blue: three")
    refused = client_of("Red").post(RED + "diplomacy/with/S2/", {"text": "four"})
    client_of("Blue").post(BLUE + "diplomacy/with/S1/", {"text": "five"})
    clock.run(timedelta(hours=1))
    send(campaign, "Red", "SAY TO Blue: six")

    assert "2 messages an hour" in receipt.problems[0].cause
    assert (refused.status_code, "2 messages an hour" in refused.text, "four" in refused.text) == (400, True, True)
    assert [sent.text for sent in journalled(campaign, MessageSent)] == ["one", "two", "five", "six"]


def test_a_stranger_to_a_thread_learns_nothing_of_it(campaign):
    paths = [GREEN + f"diplomacy/{path}" for path in ("", "with/S1/", "with/S1-S2/", "inbox/")]

    def seen():
        return [re.sub(r'value="[\w-]{43,}"', "", page("Green", path)) for path in paths]

    before = seen()
    send(campaign, "Red", "SAY TO Blue: a secret\nSAY TO REFEREE: another\nSAY ANONYMOUSLY: a third")
    green, id = client_of("Green"), newest(campaign, "S2")

    assert seen() == before
    assert green.get(BLUE + "diplomacy/with/S1/").status_code == 404
    assert green.get(GREEN + "diplomacy/with/S1/", {"before": id}).status_code == 404
    assert green.post(GREEN + "diplomacy/read/", {"seen": id}).status_code == 404


@pytest.mark.parametrize("name", ["S9", "S2-S2", "S3-S2", "all-S2", "anonymously", "-"])
def test_a_thread_has_one_address(campaign, name):
    assert client_of("Red").get(RED + f"diplomacy/with/{name}/").status_code == 404


def test_a_message_is_unread_until_the_reader_says_so_or_replies(campaign):
    blue = client_of("Blue")
    for path, data in ("read/", {}), ("with/S1/", {"text": "Yes"}):
        send(campaign, "Red", "SAY TO Blue: Peace?")
        page("Blue", BLUE + "diplomacy/with/S1/")
        assert "Unread" in page("Blue", BLUE + "diplomacy/")

        blue.post(BLUE + "diplomacy/" + path, {"seen": newest(campaign, "S2"), **data})
        assert "Unread" not in page("Blue", BLUE + "diplomacy/")


@pytest.mark.parametrize("path", ["inbox/", "with/S1/"])
def test_polling_brings_nothing_until_there_is_news(campaign, path):
    send(campaign, "Red", "SAY TO Blue: one")
    url = f"{BLUE}diplomacy/{path}?newest={newest(campaign, 'S2')}"
    assert client_of("Blue").get(url, headers=HTMX).status_code == 204

    send(campaign, "Red", "SAY TO Blue: Peace?")
    assert "Peace?" in page("Blue", url, headers=HTMX)


def test_a_long_thread_has_older_pages_and_no_page_costs_more(campaign):
    def queries():
        blue = client_of("Blue")
        with CaptureQueriesContext(connection) as made:
            for path in "diplomacy/", "diplomacy/with/S1/", "gazette/":
                blue.get(BLUE + path)
        return len(made)

    send(campaign, "Red", "SAY TO Blue: the first")
    resolve(campaign, force=True)
    early = queries()
    for n in range(PAGE):
        say(seat=campaign.seats.get(code="S1"), to=["S2"], text=f"message {n}")
    send(campaign, "Green", "SAY TO Blue: hello\nSAY TO ALL: hello")
    resolve(campaign, force=True)
    latest = page("Blue", BLUE + "diplomacy/with/S1/")

    assert queries() == early
    assert "the first" not in latest
    assert "the first" in page("Blue", re.search(r'href="([^"#]*before=\w+)', latest)[1])


def test_a_thread_with_a_bot_says_so(campaign):
    assert "played by a bot" in page("Red", RED + "diplomacy/with/S4/")
    assert "played by a bot" not in page("Red", RED + "diplomacy/with/S2/")


def test_a_letter_is_printed_next_turn_without_its_author(campaign):
    client_of("Red").post(RED + "gazette/", {"text": "Green <lies>"})
    assert [letter.sender for letter in journalled(campaign, LetterPosted)] == ["S1"]
    assert ("&lt;lies" in page("Red", RED + "gazette/"), "lies" in page("Blue", BLUE + "gazette/")) == (True, False)

    resolve(campaign, force=True)
    printed = page("Blue", BLUE + "gazette/")

    assert "Green &lt;lies&gt;" in printed
    assert not re.search(r"\b(Red|S1)\b", printed)
    assert "lies" not in page("Blue", BLUE + "gazette/1/")
    assert client_of("Blue").get(BLUE + "gazette/3/").status_code == 404
