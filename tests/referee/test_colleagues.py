import pytest

from campaign.mail.outbound.outbox import follow_journal
from campaign.referee.acts import Impossible
from campaign.referee.colleagues import pass_on_chief, remove_referee
from campaign.referee.offers import offer_refereeing, offer_seat
from campaign.turns.referee_events.fixing import OverrideMade
from campaign.turns.selectors import current_opening
from tests.api.calling import TRIAL, Caller
from tests.mail.post import BLUE, RED, REFEREE, answer, only, words, work
from tests.playing import journalled, send, start
from tests.referee.seated import NEW, accept, all_words, sent_to
from tests.refereeing import warrant
from tests.visiting import client_of, person

PEOPLE = "/c/trial/referee/people/"


@pytest.fixture
def campaign(db, toy):
    campaign = start("Red", "Blue", duel="tabletop")
    work()
    return campaign


@pytest.fixture
def colleague(campaign):
    campaign.co_referees.add(person(NEW))
    return person(NEW)


def dispute(campaign):
    send(campaign, "Red", "WON Red")
    send(campaign, "Blue", "WON Blue")
    return work()


def test_a_co_referee_joins_by_accepting_and_everyone_is_told(campaign):
    offer_refereeing(warrant(campaign, ""), address=NEW)
    assert campaign.referees == [person("referee")]

    browser, mails = accept(), work()

    assert browser.get(PEOPLE).status_code == 200
    assert "You are now a referee of trial." in words(only(mails, NEW))
    assert all("one more referee" in words(only(mails, address)) for address in (RED, BLUE, REFEREE))


def test_each_referee_is_asked_in_their_own_language_and_may_rule_by_mail(campaign, colleague):
    colleague.language = "fr"
    colleague.save()
    mails = dispute(campaign)

    assert "needs your ruling" in only(mails, REFEREE)["Subject"]
    assert "Le tour 1" in only(mails, NEW)["Subject"]
    assert only(answer(only(mails, NEW), "AWARD Blue\nI saw it."), NEW, "receipt")
    assert [event.author for event in journalled(campaign, OverrideMade)] == [colleague.id]


def test_a_blind_referee_is_asked_without_the_details(campaign):
    campaign.co_referees.add(person("Red"))
    mails = dispute(campaign)

    [asking] = [words(mail) for mail in sent_to(mails, RED) if "needs your ruling" in mail["Subject"]]
    assert ("AWARD ..." in asking, "Who won?" in asking) == (True, False)
    assert "Who won?" in words(only(mails, REFEREE))


def test_a_blind_referee_is_not_told_who_asked_for_time(db, toy):
    campaign = start("Red", "Blue")
    campaign.co_referees.add(person("Red"))
    work()

    send(campaign, "Blue", "EXTEND 1d")
    mails = work()

    assert "Blue has asked" in all_words(mails, REFEREE)
    assert "Blue" not in words(only(mails, RED))


def test_a_removed_referee_loses_everything_at_once(campaign, colleague):
    asking, browser, api = only(dispute(campaign), NEW), client_of(NEW), Caller(NEW)
    offer_seat(warrant(campaign, by=NEW), seat="S1", address="friend@example.org", keeps_sheet=True)
    send(campaign, "Red", "SAY TO REFEREE: xebec")
    follow_journal(campaign.id)

    remove_referee(warrant(campaign), person=colleague.id)

    assert [mail["Subject"] for mail in sent_to(work(), NEW)] == ["[trial] You no longer referee trial"]
    assert browser.get(PEOPLE).status_code == api.get(f"{TRIAL}referee/people/").status_code == 404
    assert answer(asking, "AWARD Blue") == []
    assert not campaign.offers.exists()


def test_only_the_chief_says_who_referees(campaign, colleague):
    with pytest.raises(Impossible, match="Only the chief"):
        remove_referee(warrant(campaign, by=NEW), person=person("referee").id)
    with pytest.raises(Impossible, match="Only the chief"):
        offer_refereeing(warrant(campaign, by=NEW), address=RED)

    pass_on_chief(warrant(campaign), person=colleague.id)

    campaign.refresh_from_db()
    assert campaign.referees == [colleague, person("referee")]


def test_a_chief_who_steps_down_is_followed_and_the_last_referee_cannot_leave(campaign, colleague):
    form = {"opening": current_opening(campaign).id, "key": "k"}

    assert client_of("referee").post(PEOPLE, form | {"remove": person("referee").id}).url == "/"
    refused = client_of(NEW).post(PEOPLE, form | {"remove": colleague.id})

    campaign.refresh_from_db()
    assert campaign.referees == [colleague]
    assert (refused.status_code, "The last referee cannot leave" in refused.text) == (409, True)
