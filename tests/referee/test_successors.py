"""Someone who comes later inherits nothing that was another's."""

import pytest

from campaign.mail.models import OutgoingMail
from campaign.referee import latecomers, seating, undoing
from campaign.reports.corrections import correction
from campaign.turns.post.models import Cabinet
from campaign.turns.selectors import current_opening, game_now
from campaign.turns.threads import conversations_of, count_unread, say
from tests.mail.post import answer, only, work
from tests.playing import resolve, send, start
from tests.referee.seated import NEW
from tests.refereeing import warrant
from tests.visiting import person, start_shipped


@pytest.fixture
def campaign(db, toy):
    return start("Red", "Blue", duel="tabletop")


def replace_red(campaign):
    seating.hand_over(warrant(campaign), seat="S1", to=person(NEW), keeps_sheet=True)


def corrected(campaign):
    opening, game = current_opening(campaign), game_now(campaign)
    return [seat.code for seat in campaign.seats.all() if correction(seat, opening, game)]


def test_a_co_referees_new_address_is_asked_for_in_their_own_name(campaign):
    work()
    campaign.co_referees.add(person(NEW))
    send(campaign, "Red", "WON Red")
    send(campaign, "Blue", "WON Blue")

    answer(only(work(), NEW), "ADDRESS ADD other@example.org")

    assert OutgoingMail.objects.get(to="other@example.org").person == person(NEW)


@pytest.mark.parametrize(("had_the_report", "codes"), [(True, ["S1", "S2"]), (False, ["S2"])])
def test_a_replacement_gets_a_correction_only_of_a_report_that_they_had(db, toy, had_the_report, codes):
    campaign = start()
    resolve(campaign, force=True)
    if had_the_report:
        replace_red(campaign)
    undoing.annul(warrant(campaign))
    if not had_the_report:
        replace_red(campaign)
    undoing.rerun(warrant(campaign))

    assert corrected(campaign) == codes


def test_a_seat_that_joins_as_a_turn_is_played_again_gets_no_correction(db):
    campaign = start_shipped("empires", "Red", bots=1)
    resolve(campaign, force=True)
    undoing.annul(warrant(campaign))
    latecomers.add_seat(warrant(campaign), name="Green")
    undoing.rerun(warrant(campaign))

    assert (campaign.seats.count(), corrected(campaign)) == (3, ["S1", "S2"])


def test_a_former_holders_messages_are_not_counted_when_the_cache_is_made_again(campaign):
    say(seat=campaign.seats.get(code="S2"), to=["S1"], text="Between us.")
    replace_red(campaign)
    Cabinet.objects.all().delete()
    red = campaign.seats.get(code="S1")

    assert (conversations_of(red), count_unread(red)) == ([], 0)
    say(seat=campaign.seats.get(code="S2"), to=["S1"], text="Welcome.")
    assert count_unread(red) == 1
