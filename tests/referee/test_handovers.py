from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.test import Client, RequestFactory

from campaign.archive.verify import verify_campaign
from campaign.mail.outbound.outbox import follow_journal
from campaign.referee.acts import Impossible
from campaign.referee.offers import offer_seat, withdraw_offer
from campaign.referee.seating import hand_over
from campaign.referee.timing import resume
from campaign.roster.models import Person
from campaign.roster.services import person_at
from campaign.turns import threads
from campaign.turns.kept import receipts_of
from campaign.turns.referee_events.seating import SeatHandedOver
from campaign.turns.resignation import resign
from campaign.turns.selectors import current_opening
from campaign.turns.sheets import sheet_of
from campaign.web.account.calendar import calendar_url
from tests.api.calling import TRIAL, Caller, refusal
from tests.mail.post import BLUE, RED, REFEREE, answer, only, sheet, words, work
from tests.playing import journalled, resolve, send, start
from tests.referee.seated import ANSWER, NEW, accept, all_words, link_in, sent_to
from tests.refereeing import warrant
from tests.visiting import client_of, person

PEOPLE = "/c/trial/referee/people/"


@pytest.fixture
def campaign(clock):
    return start("Red", "Blue", bots=1)


@pytest.fixture
def report(campaign):
    return only(work(), RED, "report")


def red(campaign):
    return campaign.seats.get(code="S1")


def offer(campaign, **terms):
    offer_seat(warrant(campaign, "Red has moved away."), seat="S1", address=NEW, **{"keeps_sheet": True, **terms})


def test_nothing_changes_until_the_link_is_posted_to_and_it_works_once(campaign, report):
    offer(campaign)
    [mail] = work()
    link = link_in(mail)

    assert Client().get(link).status_code == 200
    assert (red(campaign).holder, person_at(NEW)) == (person("Red"), None)
    assert Client().post(link, ANSWER).url == "/c/trial/S1/"
    second = Client()
    second.post(link, ANSWER)
    assert second.get("/c/trial/S1/").url.startswith("/sign-in/")
    [event] = journalled(campaign, SeatHandedOver)
    assert (event.author, event.former, event.holder) == (person("referee").id, person("Red").id, person(NEW).id)


@pytest.mark.parametrize("end", ["expired", "withdrawn", "declined", "replaced"])
def test_an_offer_that_has_ended_gives_nothing(campaign, report, clock, end):
    offer(campaign)
    link = link_in(only(work(), NEW))
    if end == "expired":
        clock.now += timedelta(days=7, seconds=1)
    elif end == "withdrawn":
        withdraw_offer(warrant(campaign), offer=campaign.offers.get().id)
    elif end == "declined":
        Client().post(link, {"decline": ""})
        assert f"{NEW} has declined" in words(only(work(), REFEREE))
    else:
        offer(campaign)

    Client().post(link, ANSWER)

    assert (red(campaign).holder, person_at(NEW)) == (person("Red"), None)


def test_the_replacement_is_briefed_and_can_answer_the_report(campaign, report):
    send(campaign, "Red", "BID 4\nREADY")
    offer(campaign)
    accept()
    mails = work()

    briefing = words(only(mails, NEW, "notice"))
    assert "You now play Red in trial, at turn 1." in briefing
    assert all(part in briefing for part in ("BID 4", "(Europe/Paris)", campaign.commitment))
    assert not sheet_of(current_opening(campaign), red(campaign)).is_ready
    assert "You no longer play Red" in only(mails, RED)["Subject"]
    assert only(mails, BLUE)["Subject"] == "[trial] Red has a new player"
    assert NEW not in all_words(mails, BLUE) + all_words(mails, RED)
    assert RED not in all_words(mails, NEW)
    answer(only(mails, NEW, "report"), "BID 6")
    assert sheet(campaign) == ["BID 6"]
    assert verify_campaign(campaign.id).faults == []


def test_the_former_holder_loses_pages_tokens_and_calendar(campaign):
    browser, whole, narrow = client_of("Red"), Caller("Red"), Caller("Red", seat=red(campaign))
    feed = urlsplit(calendar_url(RequestFactory().get("/"), person("Red"))).path
    doors = (browser, "/c/trial/S1/"), (browser, "/c/trial/"), (whole, f"{TRIAL}seats/S1/sheet/"), (narrow, TRIAL)
    assert {client.get(path).status_code for client, path in doors} == {200}
    assert b"VEVENT" in Client().get(feed).content

    offer(campaign, removes_holder=True)

    assert {client.get(path).status_code for client, path in doors} == {404}
    assert b"VEVENT" not in Client().get(feed).content
    assert red(campaign).has_caretaker


def test_the_former_holders_replies_and_confirms_are_void_even_if_they_come_back(campaign, report):
    asking = only(answer(report, "BID 9", From="stranger@example.net"), RED)
    hand_over(warrant(campaign), seat="S1", to=person(NEW), keeps_sheet=True)
    work()

    assert answer(report, "BID 2") == answer(asking, "CONFIRM") == []
    hand_over(warrant(campaign), seat="S1", to=person("Red"), keeps_sheet=True)
    answer(asking, "CONFIRM")
    assert sheet(campaign) == []


def test_mail_that_waited_for_the_former_holder_never_goes(campaign):
    Person.objects.filter(id=person("Red").id).update(messages=Person.Messages.WITH_REPORT)
    send(campaign, "Blue", "SAY TO Red: xebec")
    follow_journal(campaign.id)

    hand_over(warrant(campaign), seat="S1", to=person(NEW), keeps_sheet=True)
    resolve(campaign, force=True)
    mails = work()

    assert [mail["Subject"] for mail in sent_to(mails, RED)] == ["[trial] You no longer play Red"]
    assert "xebec" not in all_words(mails, NEW)


def test_old_messages_and_receipts_stay_private(campaign, clock):
    send(campaign, "Red", "my boss is a zareba\nSAY TO Blue: yataghan")
    send(campaign, "Blue", "SAY TO Red: xebec")
    threads.say(seat=red(campaign), to=["S2"], text="quillon", key="1")
    clock.now += timedelta(seconds=1)

    hand_over(warrant(campaign), seat="S1", to=person(NEW), keeps_sheet=True)

    seat = red(campaign)
    assert (list(receipts_of(seat)), threads.conversations_of(seat), threads.count_unread(seat)) == ([], [], 0)
    threads.say(seat=seat, to=["S2"], text="hello", key="1")
    assert [message.text for message in threads.messages_of(seat).messages] == ["hello"]
    assert len(threads.messages_of(campaign.seats.get(code="S2")).messages) == 4


@pytest.mark.parametrize(("keeps_sheet", "lines"), [(True, ["BID 4"]), (False, [])])
def test_the_referee_says_whether_the_sheet_stands(campaign, keeps_sheet, lines):
    send(campaign, "Red", "BID 4")

    hand_over(warrant(campaign), seat="S1", to=None, keeps_sheet=keeps_sheet)

    assert sheet(campaign) == lines


def test_a_referee_who_takes_a_seat_is_announced_as_such(campaign, report):
    hand_over(warrant(campaign), seat="S3", to=person("referee"), keeps_sheet=False)

    assert "A referee now plays" in words(only(work(), BLUE))


def test_a_campaign_that_nobody_was_left_in_waits_for_the_referee_then_for_the_newcomer(campaign, clock):
    resign(red(campaign))
    hand_over(warrant(campaign), seat="S2", to=None, keeps_sheet=False)
    clock.run(timedelta(days=30))
    hand_over(warrant(campaign), seat="S1", to=person(NEW), keeps_sheet=False)
    mails = work()

    assert "The campaign is paused." in all_words(mails, NEW)
    assert "stays paused until a referee resumes it" in all_words(mails, REFEREE)
    resume(warrant(campaign))
    assert (resolve(campaign), current_opening(campaign).deadline) == ("not due", clock.now + timedelta(days=3))


def test_in_a_turn_of_bots_only_the_bot_plays_once_more(clock, monkeypatch):
    campaign = start("Red", bots=1, one_at_a_time=True)
    work()
    with monkeypatch.context() as patch:
        patch.setattr("campaign.turns.resolution.BOT_TURNS_AT_ONCE", 0)
        resolve(campaign, force=True)
    bots_turn = current_opening(campaign)

    hand_over(warrant(campaign), seat="S2", to=person(NEW), keeps_sheet=False)
    mails = work() + work()

    assert sheet_of(bots_turn, campaign.seats.get(code="S2")).lines[0].startswith("BID")
    assert "Turn 3" in only(mails, NEW, "report")["Subject"]


def test_a_seat_is_not_handed_to_whoever_has_it(campaign):
    with pytest.raises(Impossible, match="in those hands already"):
        hand_over(warrant(campaign), seat="S3", to=None, keeps_sheet=True)


def test_the_console_keeps_what_was_typed_and_a_double_click_invites_once(campaign, report):
    console = client_of("referee")
    form = {"opening": current_opening(campaign).id, "key": "k", "to": "person", "sheet": "stands", "reason": "Gone."}

    refused = console.post(f"{PEOPLE}S1/", form | {"address": "new at example"})
    for _click in range(2):
        console.post(f"{PEOPLE}S1/", form | {"address": f"Ann <{NEW}>"})

    assert (refused.status_code, 'value="new at example"' in refused.text) == (400, True)
    assert [mail["To"] for mail in work()] == [NEW]
    assert NEW in console.get(PEOPLE).text
    assert {client_of("Red").get(PEOPLE + page).status_code for page in ("", "S1/", "new/")} == {404}


def test_the_api_hands_over_and_lists(campaign):
    api, url = Caller("referee"), f"{TRIAL}referee/people/"
    act = {"opening": str(current_opening(campaign).id), "reason": "Gone.", "keeps_sheet": False}

    api.send("POST", f"{url}hand-over/", act | {"seat": "S1", "to_caretaker": True})
    api.send("POST", f"{url}offer-seat/", act | {"seat": "S1", "address": NEW})

    people = api.read(url)
    assert [seat["played_by"] for seat in people["seats"]] == ["caretaker", "person", "bot"]
    assert [each["address"] for each in people["offers"]] == [NEW]
    assert refusal(api.send("POST", f"{url}hand-over/", act | {"seat": "S9"}))[0] == 400
    assert Caller("Blue").get(url).status_code == 404
