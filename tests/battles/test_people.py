"""Who plays a battle, who referees it, and who may see it."""

from datetime import date

import pytest
from django.urls import reverse

from campaign.archive.download import take_archive
from campaign.archive.erasing import erase
from campaign.archive.verify import verify_campaign
from campaign.referee import colleagues, looks, offers, reviewing, seating, timetable, timing
from campaign.referee.acts import Impossible, acting
from campaign.roster.access import campaigns_of, is_blind, is_watched
from campaign.turns.resignation import resign
from campaign.turns.selectors import current_opening
from tests.battles.fighting import about, beats, child, feud, link, move, play_out, skip_mail, tend
from tests.mail.post import BLUE, answer, only, sheet, words, work
from tests.playing import send
from tests.refereeing import warrant
from tests.visiting import client_of, person

HEIR = "heir@example.org"


def test_a_seat_that_is_handed_over_takes_its_battle_with_it(war):
    ford = child(war)
    old = only(about(work(), ford), BLUE)

    seating.hand_over(warrant(war), seat="S2", to=person("Heir"), keeps_sheet=False)

    mails = about(answer(old, "BID 5"), ford)
    assert sheet(ford, "Blue") == []
    assert {mail["To"] for mail in mails} == {HEIR}
    report = only(mails, HEIR, "report")
    assert "You attack Red" in words(report)
    answer(report, "BID 3")
    assert sheet(ford, "Blue") == ["BID 3"]
    assert verify_campaign(war.id).faults == []


@pytest.mark.parametrize("leave", [resign, lambda seat: erase(seat.holder)])
def test_a_player_who_leaves_the_campaign_leaves_the_battle_to_a_caretaker(war, leave):
    leave(war.seats.get(name="Blue"))
    tend()

    blue = child(war).seats.get(name="Blue")
    assert (blue.holder, blue.has_caretaker, link(war).state) == (None, True, "open")
    assert current_opening(child(war)).awaits == ["S2"]
    assert verify_campaign(war.id).faults == []


def test_bots_finish_a_battle_that_its_last_player_has_left(clock):
    war = feud("Red", "Blue", "Green", bots=1)
    move(child(war, "hill"))

    seating.hand_over(warrant(war), seat="S3", to=None, keeps_sheet=False)
    tend()

    assert link(war, "hill").state == "settled"


def test_a_player_who_comes_back_to_the_campaign_comes_back_to_the_battle(war):
    for each in war, child(war):
        each.seats.filter(name="Red").update(has_caretaker=True)

    send(war, "Red", "STATUS")

    assert not child(war).seats.get(name="Red").has_caretaker


def test_battles_have_the_referees_of_their_campaign(war):
    with acting(warrant(war)) as act:
        colleagues.join(act, helper := person("Helper"))
    assert child(war).referees == [person("referee"), helper]

    erase(person("referee"))

    assert child(war).referees == [helper]


@pytest.mark.parametrize("is_over", [False, True])
def test_a_referee_who_plays_a_third_seat_is_blind_in_the_battle_even_after_it(clock, is_over):
    war = feud("Red", "Blue", "Arbiter")
    with acting(warrant(war)) as act:
        colleagues.join(act, arbiter := person("Arbiter"))
    if is_over:
        play_out(child(war))
        skip_mail()
    ford = child(war)

    assert not [mail for mail in about(beats(), ford) if mail["To"] == arbiter.address]
    assert (is_blind(arbiter, ford), is_blind(person("referee"), ford), is_watched(ford)) == (True, False, True)
    assert ford not in campaigns_of(arbiter)
    pages = [client_of(name).get(f"/c/{ford.slug}/", follow=True).status_code for name in ("Red", "referee")]
    assert pages == [200, 200]
    for page in "campaign", "war", "dice", "rolls":
        assert client_of("Arbiter").get(reverse(page, args=[ford.slug])).status_code in (302, 404)


def test_what_belongs_to_the_campaign_cannot_be_done_in_its_battle(war):
    acts = [
        timing.pause,
        take_archive,
        lambda by: seating.hand_over(by, seat="S1", to=None, keeps_sheet=False),
        lambda by: offers.offer_seat(by, seat="S1", address=HEIR, keeps_sheet=False),
        lambda by: offers.offer_refereeing(by, address=HEIR),
        lambda by: colleagues.remove_referee(by, person=by.author.id),
        lambda by: looks.set_blind(by, "none"),
        lambda by: looks.set_spectators(by, True),
        lambda by: reviewing.set_review(by, 5),
        lambda by: timetable.set_pace(by, most_missed=1),
        lambda by: timetable.add_holiday(by, date(2040, 1, 1)),
    ]
    for act in acts:
        with pytest.raises(Impossible, match="This is a battle of The War"):
            act(warrant(child(war)))
