from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.archive.rolls import checked_rolls
from campaign.archive.verify import verify_campaign
from campaign.referee import looks, reviewing, undoing
from campaign.referee.acts import Impossible, MustLook
from campaign.referee.trials import try_turn
from campaign.roster.models import Campaign
from campaign.turns.deadlines import move_deadline
from campaign.turns.events import TurnResolved
from campaign.turns.overrides import override
from campaign.turns.referee_events.reviewing import ReviewBegun, RollFixed
from campaign.turns.refusals import TurnClosed
from campaign.turns.selectors import campaigns_due, current_opening, game_events, game_now
from tests.mail.post import BLUE, RED, REFEREE, answer, only, words, work
from tests.playing import TURN, journalled, resolve, send, start
from tests.refereeing import warrant

REVIEW, SECOND = timedelta(hours=6), timedelta(seconds=1)


def reviewed(*names, **options):
    campaign = start(*names, **options)
    reviewing.set_review(warrant(campaign), 6)
    campaign.refresh_from_db()
    return campaign


def close(campaign, clock, orders="BID 3"):
    send(campaign, "Red", orders)
    clock.run(TURN + SECOND)
    assert resolve(campaign) == "in review"
    return current_opening(campaign)


def rolls_of(campaign):
    return [each.roll for each in checked_rolls(campaign)]


def fix(campaign, faces, subject="S1"):
    reviewing.fix_roll(warrant(campaign, "Red's die was cocked."), "toy.luck", subject, 1, faces)


def test_a_turn_in_review_tells_the_referee_refuses_orders_and_resolves_once_when_time_runs_out(clock):
    campaign = reviewed()
    report = next(mail for mail in work() if mail["To"] == BLUE and mail["X-Vedette-Kind"] == "report")
    opening = close(campaign, clock)
    assert "waits for your review" in only(work(), REFEREE)["Subject"]
    assert "turn 1, which has closed" in words(only(answer(report, "BID 9"), BLUE))
    clock.now = opening.review_ends_at - SECOND
    assert (campaigns_due(clock.now), resolve(campaign)) == ([], "in review")
    clock.now += timedelta(days=2)  # with the service down
    assert campaigns_due(clock.now) == [campaign.id]
    assert [resolve(campaign), resolve(campaign)] == ["resolved", "not due"]
    assert (len(journalled(campaign, ReviewBegun)), len(journalled(campaign, TurnResolved))) == (1, 1)
    assert game_now(campaign).state.purses == {"S1": 17, "S2": 20}


def test_nothing_that_moves_the_clock_ends_lengthens_or_reopens_a_review(clock):
    campaign = reviewed(duel="referee")
    override(opening=current_opening(campaign), lines=["AWARD Red"], reason="Seen.")
    assert resolve(campaign) == "in review"
    ends_at = current_opening(campaign).review_ends_at
    assert timedelta() <= ends_at - (clock.now + REVIEW) <= SECOND
    override(opening=current_opening(campaign), lines=["AWARD Blue"], reason="Seen again.")
    move_deadline(campaign.id, clock.now + 9 * TURN)
    reviewing.set_review(warrant(campaign), None)
    assert (resolve(campaign), current_opening(campaign).due_at) == ("in review", ends_at)
    with pytest.raises(TurnClosed):
        send(campaign, "Red", "BID 1")


def test_release_resolves_only_a_turn_in_review_and_the_bots_turns_are_not_reviewed(clock):
    campaign = reviewed("Red", bots=1, one_at_a_time=True)
    with pytest.raises(Impossible, match="not in review"):
        reviewing.release(warrant(campaign))
    close(campaign, clock)
    shown = warrant(campaign)
    reviewing.release(shown)
    with pytest.raises(TurnClosed):
        reviewing.release(shown)
    assert (current_opening(campaign).turn, len(journalled(campaign, ReviewBegun))) == (3, 1)


def test_a_dry_run_writes_nothing_and_the_resolution_then_gives_the_same_events(clock):
    campaign = reviewed(bots=2)
    close(campaign, clock)
    fix(campaign, [6], "S3")
    opening, head = current_opening(campaign), Campaign.objects.get().stream.length
    with CaptureQueriesContext(connection) as queries:
        trial = try_turn(opening, "0123456789ab")
        trial.report("S1"), trial.scene("referee"), trial.changes("referee")
    # PostgreSQL reads long lists through a cursor.
    assert {query["sql"].split()[0] for query in queries} - {"DECLARE"} == {"SELECT"}
    reviewing.release(warrant(campaign))
    assert len(trial.rolls) == 4
    assert list(game_events(campaign, head, None)) == trial.events


def test_throwaway_dice_and_bots_owe_nothing_to_the_secret(clock):
    one, other = (current_opening(start(slug=f"c{seed}", seed=seed, bots=4)) for seed in (1, 2))
    assert try_turn(one, "a" * 12).events == try_turn(other, "a" * 12).events != try_turn(one, "b" * 12).events
    assert try_turn(one).dice != try_turn(one).dice


def test_when_the_rules_fail_the_dry_run_says_so_and_a_release_holds_the_turn(clock):
    campaign = reviewed()
    assert try_turn(close(campaign, clock, "BID 13")).failure == "ZeroDivisionError: a bug in the rules"
    work()
    reviewing.release(warrant(campaign))
    assert "takes no more orders" in words(only(work(), REFEREE))
    assert (Campaign.objects.get().hold_cause, current_opening(campaign).turn) == ("rules", 1)


def test_a_fixed_roll_falls_as_chosen_shifts_no_other_and_stands_through_an_annulment(clock):
    fair, campaign = start(slug="fair"), start()
    resolve(fair, force=True)
    red, blue = rolls_of(fair)
    chosen = (red.faces[0] % 6 + 1,)
    fix(campaign, chosen)
    fix(campaign, [1], "S2")
    fix(campaign, [], "S2")
    resolve(campaign, force=True)
    played = rolls_of(campaign)
    assert (played[0].faces, played[0].is_fixed, played[1]) == (chosen, True, blue)
    assert not any(roll.is_fixed for roll in try_turn(current_opening(campaign)).rolls)
    undoing.annul(warrant(campaign))
    again = try_turn(current_opening(campaign))
    assert (again.dice, again.rolls) == ("", played)
    assert not verify_campaign(campaign.id).faults


@pytest.mark.parametrize(("faces", "subject"), [([7], "S1"), ([0], "S1"), ([1, 1], "S1"), ([1], "S9")])
def test_faces_that_the_die_cannot_show_are_refused(clock, faces, subject):
    campaign = start()
    with pytest.raises(Impossible):
        fix(campaign, faces, subject)
    assert journalled(campaign, RollFixed) == []


def test_a_fixed_roll_is_announced_only_where_a_referee_is_blind_or_plays_and_gives_nothing_away(clock):
    campaign = start()
    work()
    fix(campaign, [5])
    assert work() == []
    playing = start("Referee Green", "Red", slug="club")
    with pytest.raises(MustLook):
        fix(playing, [5])
    looks.look(warrant(playing))
    work()
    fix(playing, [5])
    told = words(only(work(), RED))
    assert "has fixed a roll" in told
    assert not any(secret in told for secret in ("luck", "S1", "cocked"))
