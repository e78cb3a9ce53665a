"""A linked battle from its opening to its end, between two games that the service has never heard of."""

import pytest

from campaign.archive.verify import verify_campaign
from campaign.mail.inbound.door import receive
from campaign.management.status import status_of
from campaign.referee import amendments, reviewing, undoing
from campaign.referee.acts import Impossible
from campaign.roster.models import Campaign
from campaign.tasks import advance, campaigns_to_advance
from campaign.turns.battles import settling
from campaign.turns.battles.events import BattleClosed
from campaign.turns.battles.following import follow_battles
from campaign.turns.deadlines import move_deadline
from campaign.turns.selectors import current_opening
from rules.kernel.engagements import Result
from tests.battles.fighting import (
    BLUE_WINS,
    DAY,
    HOUR,
    about,
    beats,
    child,
    feud,
    fought,
    link,
    move,
    play_out,
    skip_mail,
    tend,
)
from tests.battles.toys import FEUD, JOUST, Lists
from tests.mail.post import BLUE, RED, REFEREE, answer, only, reply, words, work
from tests.playing import journalled, resolve, send
from tests.refereeing import warrant
from tests.toy import Scenario


def fail(*_arguments):
    raise ZeroDivisionError("a bug")


def test_each_engagement_gets_one_game_for_its_two_seats(clock):
    war = feud("Red", "Blue", "Green", bots=1, has_spectators=True)
    follow_battles(current_opening(war))
    tend()

    ford, hill = war.children.order_by("id")
    assert (ford.slug, ford.title, ford.ruleset) == ("war-2-ford", "Battle at Ford · The War", "joust")
    assert [seat.holder and seat.holder.address for seat in ford.seats.all()] == [BLUE, RED]
    assert [seat.is_bot for seat in hill.seats.all()] == [False, True]
    assert (ford.referees, ford.has_spectators) == (war.referees, False)
    assert len({war.secret, ford.secret, hill.secret}) == 3


def test_a_battle_between_bots_opens_no_game_and_keeps_nobody_waiting(clock):
    war = feud(bots=2)
    play_out(child(war))
    tend()

    assert (war.children.count(), current_opening(war).turn) == (1, 3)


def test_the_first_mails_say_where_the_battle_is_played_and_what_it_is_for(clock):
    war = feud("Red", "Blue", "Green")
    mails = [mail for mail in work() if "Turn 1" not in mail["Subject"] or "Ford" in mail["Subject"]]

    assert "[Battle at Ford · The War] in their subject" in words(only(about(mails, war), RED))
    assert "ford" not in words(only(about(mails, war), "green@example.org")).lower()
    first = words(only(about(mails, child(war)), RED))
    assert "settles a battle of The War, turn 2" in first
    assert "You defend against Blue" in first
    assert "here you are blue" in first
    assert "8 March" in first
    assert {mail["To"] for mail in about(mails, child(war))} == {RED, BLUE}


def test_a_result_goes_back_once_and_the_window_closes_when_all_are_in(clock):
    war = feud("Red", "Blue", "Green", "Gold")
    play_out(ford := child(war))
    skip_mail()
    mails = beats()
    assert (fought(war), current_opening(war).turn) == ({"ford": BLUE_WINS}, 2)
    [last] = [words(mail) for mail in about(mails, ford) if mail["To"] == RED and "Final" in mail["Subject"]]
    assert "Blue wins a minor victory" in last
    assert "18% for Blue, 2% for Red" in last
    assert ford.secret_hex in last
    assert war.secret_hex not in last

    play_out(child(war, "hill"))
    tend()

    assert current_opening(war).turn == 3
    assert [event.engagement for event in journalled(war, BattleClosed)] == ["ford", "hill"]
    assert journalled(ford, BattleClosed) == journalled(war, BattleClosed)[:1]
    assert [battle.state for battle in status_of(war).battles] == ["settled", "settled"]
    assert verify_campaign(war.id).faults == verify_campaign(ford.id).faults == []


def test_a_crash_between_the_childs_end_and_the_parents_update_loses_nothing(war, monkeypatch):
    play_out(child(war))
    skip_mail()

    def die(*_arguments):
        raise SystemExit

    # After the result has been written to both journals, and before the commit.
    with monkeypatch.context() as patch:
        patch.setattr(settling.Reaction, "settle", die)
        with pytest.raises(SystemExit):
            advance(war.id)
    assert (fought(war), journalled(child(war), BattleClosed), child(war).state) == ({}, [], "finished")

    assert war.id in campaigns_to_advance()
    mails = beats()

    assert fought(war) == {"ford": BLUE_WINS}
    assert len([mail for mail in mails if "Final report" in mail["Subject"]]) == 2
    assert war.id not in campaigns_to_advance()


@pytest.mark.parametrize("force", [False, True])
def test_the_parent_does_not_resolve_past_a_child_that_has_ended(war, clock, force):
    play_out(child(war))
    clock.run(7 * DAY)

    assert resolve(war, force=force) == "resolved"
    assert fought(war) == {"ford": BLUE_WINS}


def test_the_parent_waits_for_a_last_move_that_came_in_time(war, clock):
    ford = child(war)
    for _turn in range(3):
        skip_mail()
        move(ford)
    [report] = [mail for mail in about(work(), ford) if mail["To"] == RED and "Turn 4" in mail["Subject"]]
    move_deadline(war.id, clock.now + HOUR)
    tend()
    receive(reply(report, "BID 1\nREADY").as_bytes())
    clock.run(HOUR)

    assert advance(war.id) == "mail waiting"
    tend()
    assert fought(war) == {"ford": BLUE_WINS}


def close_the_window(war):
    resolve(war, force=True)


def begin_a_review(war):
    reviewing.set_review(warrant(war), 5)
    move_deadline(war.id, current_opening(war).opened_at)
    child(war).openings.update(due_at=current_opening(war).opened_at + DAY)
    assert resolve(war) == "in review"


@pytest.mark.parametrize(
    ("act", "cause", "why"),
    [
        (close_the_window, "late", "closed before the game was over"),
        (begin_a_review, "late", "closed before the game was over"),
        (lambda war: send(war, "Red", "FLEE"), "withdrawn", "settled another way"),
        (lambda war: undoing.annul(warrant(war)), "annulled", "has annulled"),
        (lambda war: amendments.end_campaign(warrant(war), "war"), "ended", "campaign has ended"),
    ],
)
def test_a_game_that_is_no_longer_wanted_is_void_and_its_players_learn_why(war, act, cause, why):
    skip_mail()
    move(child(war))
    report = [mail for mail in about(work(), child(war)) if mail["To"] == RED][-1]

    act(war)

    assert (link(war).state, link(war).cause, child(war).state) == ("void", cause, "finished")
    mails = about(work(), child(war))
    assert sorted(mail["To"] for mail in mails) == [BLUE, RED]
    assert all("void" in mail["Subject"] and why in words(mail) for mail in mails)
    assert "answer a [The War] mail" in words(only(answer(report, "BID 1"), RED))
    assert not any(fought(war).values())
    assert verify_campaign(war.id).faults == []


@pytest.mark.parametrize("stage", ["running", "ended", "taken in"])
def test_after_an_annulment_the_battle_is_played_again_with_a_new_secret(war, stage):
    first = child(war)
    if stage != "running":
        play_out(first)
    if stage == "taken in":
        tend()

    undoing.annul(warrant(war), turn=1)
    undoing.rerun(warrant(war))

    assert Campaign.objects.get(id=first.id).link.cause == "annulled"
    assert (child(war).slug, child(war).state, fought(war)) == ("war-2-ford-2", "open", {})
    assert child(war).secret != first.secret
    tend()
    assert verify_campaign(war.id).faults == []


def test_a_window_that_is_played_again_keeps_its_results_and_opens_no_game(clock):
    war = feud("Red", "Blue", "Green", "Gold")
    play_out(child(war))
    resolve(war, force=True)

    undoing.annul(warrant(war))
    undoing.rerun(warrant(war))

    assert (fought(war), link(war).state, war.children.count()) == ({"ford": BLUE_WINS}, "settled", 2)


def test_a_turn_of_a_battle_can_be_annulled_only_until_it_ends(war):
    move(ford := child(war))
    undoing.annul(warrant(ford))
    undoing.rerun(warrant(ford))
    play_out(ford)

    with pytest.raises(Impossible, match="annul the turn there"):
        undoing.annul(warrant(ford))
    tend()
    assert fought(war) == {"ford": BLUE_WINS}


def test_resigning_gives_up_the_battle_and_not_the_campaign(war):
    skip_mail()
    move(ford := child(war))  # Blue is ahead on points
    report = [mail for mail in about(work(), ford) if mail["To"] == BLUE][-1]
    [question] = answer(report, "RESIGN")
    assert "keep your place in The War" in words(question)

    mails = [*answer(question, "CONFIRM"), *work()]

    assert fought(war) == {"ford": Result(winner=1, scale="major", losses=(9, 0), is_conceded=True)}
    assert "Blue has given up the battle. Red wins a major victory" in words(only(about(mails, ford), BLUE))
    assert war.seats.get(name="Blue").holder.address == BLUE
    assert status_of(child(war)).winners == ["Red"]
    assert verify_campaign(war.id).faults == []


def test_a_game_that_nobody_plays_is_never_held_and_falls_back(clock, monkeypatch):
    monkeypatch.setattr(Lists, "scenario", lambda *_: Scenario(rounds=4))  # both are awaited, and both are silent
    ford = child(war := feud())
    while (opening := current_opening(ford)).is_open:
        clock.run(opening.deadline - clock.now)
        assert resolve(ford) == "resolved"

    tend()

    assert (link(war).cause, fought(war), current_opening(war).turn) == ("unplayed", {"ford": None}, 3)


@pytest.mark.parametrize("host", ["chess", "toy", "joust"])
def test_a_host_that_is_missing_or_unfit_or_raises_is_reported_and_the_battle_falls_back(clock, monkeypatch, host):
    monkeypatch.setattr(JOUST, "figures", fail)  # late in the set-up, once the child's rows are written
    war = feud(host=host)
    skip_mail()

    mails = [mail for mail in beats() if "cannot be played as a game" in mail["Subject"]]

    assert sorted(mail["To"] for mail in mails) == [BLUE, RED, REFEREE]
    assert f"“{host}”" in words(only(mails, REFEREE))
    assert (Campaign.objects.count(), fought(war), current_opening(war).turn) == (1, {"ford": None}, 3)
    assert verify_campaign(war.id).faults == []


@pytest.mark.parametrize(("owner", "hook"), [(Lists, "result"), (FEUD, "settle")])
def test_rules_that_raise_on_the_result_do_not_stop_the_campaign(war, monkeypatch, owner, hook):
    play_out(child(war))
    skip_mail()
    monkeypatch.setattr(owner, hook, fail)

    mails = beats()

    assert any(mail["To"] == REFEREE and "cannot be played" in mail["Subject"] for mail in mails)
    assert (link(war).cause, current_opening(war).turn) == ("failed", 3)
    assert len(journalled(child(war), BattleClosed)) == 1
