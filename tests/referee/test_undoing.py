from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.archive.rolls import checked_rolls, pledges_of
from campaign.archive.verify import verify_campaign
from campaign.journal.chain import append
from campaign.journal.models import Annulment, FigureTally, Snapshot
from campaign.referee.acts import AlreadyDone, Impossible
from campaign.referee.undoing import annul, rerun, unlock
from campaign.reports.loading import public_gazette, report_and_scene
from campaign.reports.text import as_text
from campaign.turns.annulled import orders_to_offer
from campaign.turns.editing import amend_sheet, save_sheet
from campaign.turns.events import MessageSent
from campaign.turns.models import Sheet
from campaign.turns.referee_events.reviewing import RollFixed
from campaign.turns.refusals import SheetLocked, TurnClosed
from campaign.turns.selectors import current_opening, game_now, history_of, seats_owing
from campaign.turns.sheets import sheets_of
from rules.kernel.events import Rolled
from tests.mail.post import BLUE, RED, answer, only, sheet, words, work
from tests.playing import journalled, resolve, send, start
from tests.refereeing import warrant
from tests.visiting import person

DAY = timedelta(days=1)


def play(campaign, *bids):
    for coins in bids:
        send(campaign, "Red", f"BID {coins}")
        send(campaign, "Blue", "BID 1")
        resolve(campaign, force=True)


@pytest.fixture
def campaign(clock):
    """At turn 3 of 4. Red has bid 2, then 3."""
    started = start(rounds=4, early_close=True)
    play(started, 2, 3)
    return started


def go_back(campaign, turn=None):
    reopened = annul(warrant(campaign, "A bid was misread."), turn=turn)
    campaign.refresh_from_db()
    return reopened


def purse(campaign):
    return game_now(campaign).state.purses["S1"]


def faults(campaign):
    return verify_campaign(campaign.id).faults


def test_the_turn_opens_again_with_its_sheets_and_waits_for_the_referee(campaign, clock):
    assert go_back(campaign).turn == 2

    assert (purse(campaign), sheet(campaign)) == (18, ["BID 3"])
    assert (campaign.state, campaign.hold_cause) == ("held", "annulled")
    clock.run(30 * DAY)
    assert resolve(campaign) == "held"
    assert faults(campaign) == []


def test_a_turn_that_is_played_again_unchanged_has_the_same_dice(campaign):
    before = game_now(campaign).state
    go_back(campaign)
    rerun(warrant(campaign))

    assert game_now(campaign).state == before
    assert [each.is_annulled for each in checked_rolls(campaign)] == [False, False, True, True, False, False]
    assert faults(campaign) == []


def test_annulments_nest_and_need_no_cache(campaign):
    go_back(campaign, 2)
    rerun(warrant(campaign))
    play(campaign, 5)
    go_back(campaign, 2)
    go_back(campaign, 1)
    rerun(warrant(campaign))
    play(campaign, 7)
    go_back(campaign, 2)
    assert faults(campaign) == []

    for cache in Snapshot, Sheet, FigureTally:
        cache.objects.all().delete()
    assert (purse(campaign), sheet(campaign)) == (18, ["BID 7"])
    assert [opening.turn for opening in history_of(campaign)] == [1, 2]


def test_what_was_done_at_once_in_the_turn_stands_but_not_what_came_later(campaign):
    send(campaign, "Red", "BEG")
    play(campaign, 4)
    send(campaign, "Red", "BEG\nBEG")
    go_back(campaign, 3)
    assert purse(campaign) == 20 - 2 - 3 + 1


def test_an_act_that_ended_the_turn_is_undone_and_the_dice_get_a_new_secret(campaign):
    send(campaign, "Red", "BEG\nYIELD")
    revealed, final = campaign.secret_hex, current_opening(campaign)
    work()
    go_back(campaign)

    assert (purse(campaign), game_now(campaign).step.name) == (16, "round 3")
    assert campaign.secret_hex != revealed
    assert campaign.commitment in words(only(work(), RED))
    old_report = as_text(report_and_scene(campaign.seats.get(code="S1"), campaign.openings.get(id=final.id))[0])
    assert campaign.secret_hex not in old_report.replace("\n", "")
    rerun(warrant(campaign))
    play(campaign, 1)
    assert [pledge.secret.hex() for pledge in pledges_of(campaign)] == [revealed, campaign.secret_hex]
    assert [each.secret for each in checked_rolls(campaign) if each.is_sound] == [0] * 4 + [1] * 4
    assert faults(campaign) == []


@pytest.mark.parametrize("turn", [0, 3, 10**30])
def test_only_a_turn_that_was_played_can_be_annulled(campaign, turn):
    with pytest.raises(Impossible, match="from 1 to 2"):
        go_back(campaign, turn)


def test_it_cannot_go_back_past_a_seat_that_joined_later(campaign):
    campaign.seats.filter(name="Blue").update(first_turn=2)
    with pytest.raises(Impossible, match="Blue joined at turn 2"):
        go_back(campaign, 1)


def test_asking_twice_annuls_once(campaign):
    keyed, stale = warrant(campaign, key="k"), warrant(campaign)
    annul(keyed)
    with pytest.raises(AlreadyDone):
        annul(keyed)
    with pytest.raises(TurnClosed):
        annul(stale)
    assert current_opening(campaign).turn == 2


def test_a_locked_sheet_takes_messages_and_questions_but_no_order(campaign):
    opening, red = go_back(campaign), campaign.seats.get(name="Red")
    receipt = send(campaign, "Red", "BID 9\nBEG\nREADY\nEXTEND 1d\nSAY TO Blue: Pity.\nSTATUS")

    assert "locked" in receipt.problems[0].cause
    assert (receipt.asks_status, receipt.is_ready, receipt.extension) == (True, False, None)
    assert [message.text for message in journalled(campaign, MessageSent)] == ["Pity."]
    for edit, lines in (amend_sheet, ["CLEAR"]), (amend_sheet, ["BEG"]), (save_sheet, []):
        with pytest.raises(SheetLocked):
            edit(seat=red, opening=opening, lines=lines, revision=1, received_at=timezone.now())
    assert (purse(campaign), sheet(campaign), seats_owing(opening)) == (18, ["BID 3"], [])


def test_an_unlocked_seat_changes_its_orders_and_the_turn_runs_by_itself(campaign, clock):
    go_back(campaign)
    work()
    unlock(warrant(campaign), seats=["S1"], deadline=clock.now + DAY)
    mails = work()
    assert "lets Red change" in words(only(mails, BLUE))
    [invitation] = [mail for mail in mails if "You may change" in mail["Subject"]]
    send(campaign, "Blue", "BID 9")
    assert sheet(campaign, "Blue") == ["BID 1"]

    answer(invitation, "BID 6\nREADY")
    work()

    assert (current_opening(campaign).turn, purse(campaign)) == (3, 12)
    assert faults(campaign) == []


@pytest.mark.parametrize(("seats", "days"), [([], 1), (["S9"], 1), (["S1"], 0), (["S1"], 999)])
def test_a_bad_unlocking_is_refused(campaign, clock, seats, days):
    go_back(campaign)
    with pytest.raises(Impossible):
        unlock(warrant(campaign), seats=seats, deadline=clock.now + days * DAY)


def test_a_turn_that_was_not_annulled_cannot_be_rerun(campaign):
    with pytest.raises(Impossible, match="has not been annulled"):
        rerun(warrant(campaign))


def test_players_are_told_at_once_and_then_get_a_correction(campaign, clock):
    work()
    go_back(campaign, 1)
    told = words(only(work(), BLUE))
    assert "annulled turns 1 to 2" in told
    assert "A bid was misread." in told
    unlock(warrant(campaign), seats=["S1"], deadline=clock.now + DAY)
    send(campaign, "Red", "BID 8")
    rerun(warrant(campaign))

    mails = work()
    assert "Correction" in only(mails, BLUE, "report")["Subject"]
    assert "It says the same as that one did." in words(only(mails, BLUE, "report"))
    assert "Nothing has changed" not in words(only(mails, RED, "report"))
    play(campaign, 1)
    assert "Correction" in only(work(), BLUE, "report")["Subject"]
    play(campaign, 1)
    assert "Correction" not in only(work(), BLUE, "report")["Subject"]


def test_unsent_reports_are_dropped_but_not_the_messages_in_them(campaign):
    work()
    type(blue := person("Blue")).objects.filter(id=blue.id).update(messages="with report")
    send(campaign, "Red", "SAY TO Blue: Beware.")
    play(campaign, 1)
    go_back(campaign)

    mails = [*work(), *work()]
    assert "report" not in {mail["X-Vedette-Kind"] for mail in mails}
    assert "Beware." in words(only(mails, BLUE, "message"))


def test_later_orders_are_offered_back_and_count_only_once_confirmed(campaign):
    send(campaign, "Red", "BID 11")
    work()
    go_back(campaign)
    rerun(warrant(campaign))
    mails = work()
    assert "BID 11" in words(only(mails, RED, "report"))
    assert "BID 11" not in words(only(mails, BLUE, "report"))
    assert sheet(campaign) == []

    answer(only(mails, RED, "report"), "Confirm\nSPY Blue")
    assert sheet(campaign) == ["BID 11", "SPY S2"]


def test_orders_are_not_offered_to_another_holder(campaign):
    send(campaign, "Red", "BID 11")
    go_back(campaign)
    campaign.seats.filter(name="Red").update(holder=person("Green"))
    rerun(warrant(campaign))
    assert orders_to_offer(current_opening(campaign), campaign.seats.get(name="Red")) == []


def test_a_reply_to_an_annulled_report_is_never_applied_unasked(campaign):
    stale = [mail for mail in work() if mail["To"] == RED][-1]
    go_back(campaign)
    work()
    refusal = words(only(answer(stale, "BID 9"), RED))
    assert "Your sheet is locked" in refusal
    assert "before turn 3 was annulled" in refusal
    assert "no report for turn 3" in words(only(answer(stale, "REPORT 3"), RED))
    rerun(warrant(campaign))
    work()

    question = only(answer(stale, "BID 9"), RED)
    assert sheet(campaign) == []
    answer(question, "CONFIRM")
    assert sheet(campaign) == ["BID 9"]


def test_letters_of_annulled_turns_are_in_the_next_gazette(campaign):
    send(campaign, "Red", "SAY ANONYMOUSLY: Blue cheats.")
    assert public_gazette(go_back(campaign, 1)) is None
    rerun(warrant(campaign))
    assert "Blue cheats." in as_text(public_gazette(current_opening(campaign)))


def test_a_rerun_costs_no_more_in_an_older_campaign_with_more_annulments(clock):
    campaign = start(rounds=9)

    def queries():
        play(campaign, 1, 1)
        go_back(campaign)
        with CaptureQueriesContext(connection) as made:
            rerun(warrant(campaign))
        return len(made)

    assert queries() == queries()


def test_bots_keep_their_sheets_and_their_turns_can_be_annulled(clock):
    campaign = start("Red", bots=1, one_at_a_time=True)
    resolve(campaign, force=True)
    before, bid = game_now(campaign).state, sheets_of(history_of(campaign).get(turn=2))["S2"].lines

    assert sheets_of(go_back(campaign))["S2"].lines == bid != []
    rerun(warrant(campaign))
    assert (game_now(campaign).state, faults(campaign)) == (before, [])


def test_verify_finds_an_annulment_that_the_journal_does_not_hold(campaign):
    Annulment.objects.create(stream=campaign.stream, back_to=3, sequence=9)
    assert faults(campaign) == ["The table of annulments has more than the journal."]


def test_verify_lists_a_fixed_roll_and_refuses_one_that_nobody_fixed(campaign):
    roll = {"step": "round 3", "rule": "toy.luck", "nth": 1, "faces": (6,)}
    fix = RollFixed(opening=current_opening(campaign).id, author=campaign.referee_id, reason="", subject="S1", **roll)
    append(campaign.stream_id, [fix])
    play(campaign, 1)
    go_back(campaign)
    rerun(warrant(campaign))
    found = verify_campaign(campaign.id)
    assert (found.fixed, found.faults) == (["round 3, toy.luck, S1: 6"] * 2, [])

    append(campaign.stream_id, [Rolled(subject="S2", sides=6, is_fixed=True, **roll)])
    assert "no referee fixed it" in faults(campaign)[0]
