import pytest

from campaign.archive.verify import verify_campaign
from campaign.referee.acts import Impossible, MustLook
from campaign.referee.latecomers import add_seat, withdraw_promise
from campaign.referee.offers import offer_new_seat
from campaign.referee.seating import hand_over
from campaign.turns.selectors import current_opening, game_now
from rules.kernel.seats import REFEREE
from tests.api.calling import TRIAL, Caller
from tests.mail.post import RED, only, words, work
from tests.playing import resolve, send
from tests.referee.seated import NEW, accept, all_words
from tests.refereeing import warrant
from tests.visiting import client_of, person, start_shipped


@pytest.fixture
def campaign(db):
    return start_shipped("empires", "Red", bots=1)


def test_a_newcomer_joins_as_the_next_turn_opens_and_has_no_past(campaign):
    game = game_now(campaign)
    site = game.ruleset.latecomers.sites(game.view(REFEREE))[1].id
    offer_new_seat(warrant(campaign), name="Green", address=NEW, site=site)
    browser = accept()
    assert campaign.seats.count() == 2

    resolve(campaign, force=True)
    mails = work()

    assert game_now(campaign).state.banners["S3"].capital == site
    assert "You rule from" in words(only(mails, NEW, "report"))
    assert "A new realm has risen: Green" in words(only(mails, RED, "report"))
    assert "Green joins the campaign" in all_words(mails, RED)
    pages = {"": 200, "history/": 200, "report/2/": 200, "report/1/": 404}
    assert {page: browser.get(f"/c/trial/S3/{page}").status_code for page in pages} == pages
    assert Caller(NEW).get(f"{TRIAL}seats/S3/reports/1/").status_code == 404
    assert send(campaign, "Green", "REPORT 1").reports == ()
    assert verify_campaign(campaign.id).faults == []


def test_a_blind_referee_adds_a_seat_without_seeing_or_choosing_a_site(campaign):
    campaign.co_referees.add(person("Red"))
    game = game_now(campaign)
    [site, *_others] = game.ruleset.latecomers.sites(game.view(REFEREE))
    page = "/c/trial/referee/people/new/"

    assert site.text in client_of("referee").get(page).text
    assert "data-map" not in client_of("Red").get(page).text
    with pytest.raises(MustLook):
        add_seat(warrant(campaign, by="Red"), name="Green", site=site.id)
    add_seat(warrant(campaign, by="Red"), name="Green")
    with pytest.raises(Impossible, match="Another seat has that name"):
        add_seat(warrant(campaign), name="green")

    withdraw_promise(warrant(campaign), latecomer=campaign.latecomers.get().id)
    resolve(campaign, force=True)
    assert current_opening(campaign).awaits == ["S1", "S2"]


def test_whoever_replaces_a_bot_can_be_met_at_a_table(campaign):
    hand_over(warrant(campaign), seat="S2", to=person(NEW), keeps_sheet=False)

    assert not game_now(campaign).state.banners["S2"].is_bot
