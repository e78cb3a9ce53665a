from datetime import timedelta

import pytest
from django.db import connection
from django.http import Http404
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.turns import threads
from campaign.turns.editing import amend_sheet
from campaign.turns.events import LetterPosted, MessageSent
from campaign.turns.keys import KeyReused
from campaign.turns.messages import ALL, ANONYMOUSLY, MAX_TEXT, REFEREE
from campaign.turns.post.models import Cabinet
from campaign.turns.resignation import resign
from campaign.turns.selectors import current_opening
from campaign.turns.sending import MAX_LETTER, NotSent
from campaign.turns.threads import UnknownMessage, conversations_of, count_unread, mark_read, messages_of
from tests.mail.post import BLUE, only, words, work
from tests.playing import journalled, resolve, send, start


def seat(campaign, code):
    return campaign.seats.get(code=code)


def say(campaign, code, to, text, **options):
    return threads.say(seat=seat(campaign, code), to=to, text=text, **options)


def texts(campaign, code, **options):
    return [message.text for message in messages_of(seat(campaign, code), **options).messages]


def test_the_text_is_never_read_as_orders_and_goes_by_mail(campaign):
    work()
    text = "Look:\nEND\n\n  BID 9\nSAY TO ALL: hello"

    say(campaign, "S1", ["S2"], text.replace("\n", "\r\n") + "\0")

    assert [(sent.to, sent.text) for sent in journalled(campaign, MessageSent)] == [(("S2",), text)]
    assert "BID 9" in words(only(work(), BLUE, "message"))
    assert send(campaign, "Red", "STATUS").sheet == ()


def test_a_seat_has_what_it_sent_or_received_by_any_way_and_nothing_else(campaign):
    send(campaign, "Red", "SAY TO Blue: by mail")
    resolve(campaign, force=True)
    say(campaign, "S2", ["S1"], "by the site")
    say(campaign, "S2", [ALL], "to all")
    say(campaign, "S2", [REFEREE], "a question")
    say(campaign, "S2", [ANONYMOUSLY], "a rumour")

    assert [(m.turn, m.sender, m.to, m.text) for m in messages_of(seat(campaign, "S1")).messages] == [
        (2, "S2", (ALL,), "to all"),
        (2, "S2", ("S1",), "by the site"),
        (1, "S1", ("S2",), "by mail"),
    ]
    assert texts(campaign, "S3") == ["to all"]
    assert texts(campaign, "S2")[:2] == ["a rumour", "a question"]
    assert [letter.text for letter in journalled(campaign, LetterPosted)] == ["a rumour"]


def test_a_thread_is_a_set_of_correspondents_whoever_writes(campaign):
    say(campaign, "S1", ["S3", "S2"], "one")
    say(campaign, "S3", ["S1", "S2"], "two")
    say(campaign, "S3", ["S1"], "aside")

    assert texts(campaign, "S1", thread="S2-S3") == texts(campaign, "S2", thread="S1-S3") == ["two", "one"]
    assert [each.last.thread for each in conversations_of(seat(campaign, "S1"))] == ["S3", "S2-S3"]


def test_a_thread_is_unread_until_its_last_message_is_seen(campaign):
    blue = seat(campaign, "S2")
    say(campaign, "S1", ["S2"], "one")
    say(campaign, "S1", ["S2"], "two")
    two, one = messages_of(blue).messages

    mark_read(seat=blue, until=one.id)
    assert (count_unread(blue), count_unread(seat(campaign, "S1"))) == (1, 0)
    mark_read(seat=blue, until=two.id)
    mark_read(seat=blue, until=one.id)
    assert count_unread(blue) == 0


def test_pages_follow_one_another_at_the_same_cost(campaign):
    for n in range(7):
        say(campaign, "S1", ["S2"], str(n))
    blue = seat(campaign, "S2")
    first = messages_of(blue, most=3)
    with CaptureQueriesContext(connection) as early:
        second = messages_of(blue, before=first.older, most=3)
    with CaptureQueriesContext(connection) as late:
        third = messages_of(blue, before=second.older, most=3)

    assert ["".join(m.text for m in page.messages) for page in (first, second, third)] == ["654", "321", "0"]
    assert (third.older, len(early)) == ("", len(late))


def test_an_id_means_nothing_to_another_seat(campaign):
    id = say(campaign, "S1", ["S2"], "hello").message.id

    for code, before in ("S2", id), ("S3", id), ("S1", "\0"):
        with pytest.raises(UnknownMessage):
            texts(campaign, code, before=before)


def test_lost_threads_come_back_from_the_journal(campaign):
    say(campaign, "S1", ["S2"], "one")
    say(campaign, "S2", [ALL], "two")
    before = messages_of(seat(campaign, "S2"))

    Cabinet.objects.all().delete()

    assert messages_of(seat(campaign, "S2")) == before


def test_a_key_sends_once_and_belongs_to_its_seat(campaign):
    first, again = (say(campaign, "S1", ["S2"], "hello", key="k") for _ in range(2))
    with pytest.raises(KeyReused):
        say(campaign, "S1", ["S3"], "hello", key="k")
    say(campaign, "S2", ["S1"], "hello yourself", key="k")

    assert (again.message, first.is_repeat, again.is_repeat) == (first.message, False, True)
    assert texts(campaign, "S1") == ["hello yourself", "hello"]


@pytest.mark.parametrize(
    ("to", "text", "cause"),
    [
        ([], "hello", "who it is for"),
        (["S2", "S9"], "hello", "no player “S9”"),
        (["S2"], " \n\0\n", "empty"),
        (["S2", ANONYMOUSLY], "hello", "for all to read"),
        pytest.param(["S2"], "a" * (MAX_TEXT + 1), "at most 20000", id="long"),
        pytest.param([ANONYMOUSLY], "a" * (MAX_LETTER + 1), "more than 3000", id="long letter"),
    ],
)
def test_a_refusal_names_its_cause(campaign, to, text, cause):
    with pytest.raises(NotSent, match=cause):
        say(campaign, "S1", to, text)
    assert texts(campaign, "S1") == []


def test_a_finished_campaign_takes_no_message(clock):
    campaign = start(rounds=1)
    resolve(campaign, force=True)

    with pytest.raises(NotSent, match="over"):
        say(campaign, "S1", ["S2"], "well played")


@pytest.mark.parametrize("to", ["S2", ANONYMOUSLY])
def test_a_seat_that_sent_a_message_was_heard_from_in_that_turn(campaign, clock, to):
    say(campaign, "S1", [to], "Nothing to order")
    clock.run(current_opening(campaign).deadline - clock.now)
    assert resolve(campaign) == "resolved"

    clock.run(current_opening(campaign).deadline - clock.now + timedelta(seconds=1))
    say(campaign, "S1", [to], "Too late")
    assert resolve(campaign) == "held"


def test_what_was_on_its_way_when_its_sender_resigned_is_not_taken(campaign):
    before = seat(campaign, "S1")
    resign(before)

    with pytest.raises(Http404):
        amend_sheet(seat=before, opening=current_opening(campaign), lines=["BID 9"], received_at=timezone.now())
    with pytest.raises(Http404):
        threads.say(seat=before, to=["S2"], text="hello")
