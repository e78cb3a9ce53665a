import pytest

from campaign.archive.verify import verify_campaign
from campaign.journal.models import Entry
from campaign.referee.acts import Impossible, MustLook
from campaign.referee.fixing import override, preview
from campaign.referee.looks import look
from campaign.reports.text import as_text
from campaign.roster.models import Campaign
from campaign.turns import overrides
from campaign.turns.referee_events.fixing import OverrideMade
from campaign.turns.selectors import current_opening, game_now
from tests.mail.post import BLUE, RED, REFEREE, answer, only, words, work
from tests.playing import journalled, send, start
from tests.refereeing import warrant
from tests.visiting import person

GREEN = "green@example.org"


def purses(campaign):
    return list(game_now(campaign).state.purses.values())


def test_a_seat_hears_exactly_when_what_it_knows_changes(campaign):
    override(warrant(campaign, "A miscount."), lines=["give red 3", "DOCK Blue 5", "FAVOUR Green 9"])

    mails = work()
    assert sorted(mail["To"] for mail in mails) == [BLUE, RED]
    assert "A miscount." in words(only(mails, BLUE))
    assert "20 → 15" in words(only(mails, BLUE))
    assert "→ 23" in words(only(mails, RED))
    assert "→ 23" not in words(only(mails, BLUE))  # a bare 23 may be the deadline's hour
    assert (purses(campaign), verify_campaign(campaign.id).faults) == ([23, 15, 20], [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("DOCK Red 24", "impossible state. Red is in debt."),
        ("BREAK Red 1", "The rules failed"),
        ("GIVE Rde 1", "Did you mean GIVE Red 1?"),
        ("AWARD Red", "cannot be ordered this turn"),
        ("Hello there", "not one of the referee's orders"),
    ],
)
def test_one_bad_line_refuses_all(campaign, line, cause):
    with pytest.raises(Impossible) as refusal:
        override(warrant(campaign), lines=["GIVE Red 3", line])

    assert cause in str(refusal.value)
    assert (purses(campaign), journalled(campaign, OverrideMade)) == ([20, 20, 20], [])


def test_a_line_is_judged_by_the_game_that_the_last_one_left(campaign):
    override(warrant(campaign), lines=["GIVE Red 3", "DOCK Red 23"])
    assert purses(campaign) == [0, 20, 20]


def test_outside_the_console_a_refused_line_leaves_no_mark_on_the_others(campaign):
    lines = ["BREAK Red 19", "DOCK Red 21", "DOCK Red 20"]
    ruling = overrides.override(opening=current_opening(campaign), lines=lines, reason="Why not.")
    assert (ruling.done, len(ruling.problems), purses(campaign)) == (("DOCK Red 20",), 2, [0, 20, 20])


def test_a_reason_is_needed(campaign):
    with pytest.raises(Impossible, match="Give a reason"):
        override(warrant(campaign, " "), lines=["GIVE Red 3"])


def test_a_preview_stores_nothing_and_holds_the_words_of_the_mail(campaign):
    entries = Entry.objects.count()
    shown = preview(warrant(campaign), lines=["DOCK Blue 5"])

    assert (Entry.objects.count(), work(), purses(campaign)) == (entries, [], [20, 20, 20])
    assert [(item.title, item.text) for item in shown.changes] == [("Blue · Purse", "20 → 15")]
    red, blue, green = (told.mail for told in shown.told)
    assert (red, green) == (None, None)

    send(campaign, "Red", "BID 2")
    override(warrant(campaign), lines=["DOCK Blue 5"], seen=shown.seen)
    assert " ".join(as_text(blue).split()) in words(only(work(), BLUE))


def test_a_commit_is_refused_if_the_game_or_the_lines_are_not_those_previewed(campaign):
    seen = preview(warrant(campaign), lines=["DOCK Blue 5"]).seen
    with pytest.raises(Impossible, match="has changed since"):
        override(warrant(campaign), lines=["DOCK Blue 6"], seen=seen)
    send(campaign, "Blue", "BEG")
    with pytest.raises(Impossible, match="has changed since"):
        override(warrant(campaign), lines=["DOCK Blue 5"], seen=seen)


def test_where_a_referee_plays_all_are_told_once_and_without_the_reason(campaign):
    campaign.co_referees.add(person("Green"))
    override(warrant(campaign, "Blue had hidden coins."), lines=["DOCK Blue 5", "DOCK Blue 1"])
    campaign.co_referees.clear()

    mails = work()
    for player in RED, GREEN:
        assert "has made an override" in words(only(mails, player))
        assert "hidden" not in words(only(mails, player))


def test_a_blind_referee_gets_the_same_refusal_whatever_the_line_would_do(campaign):
    Campaign.objects.update(blind=Campaign.Blind.ALL)
    for line in "DOCK Red 1", "DOCK Red 99", "DOCK S9 1":
        with pytest.raises(MustLook):
            override(warrant(campaign), lines=[line])

    look(warrant(campaign))
    override(warrant(campaign), lines=["DOCK Red 1"])
    assert purses(campaign) == [19, 20, 20]


@pytest.fixture
def disputed(fixable):
    campaign = start("Red", "Blue", "Green", duel="tabletop")
    work()
    send(campaign, "Red", "WON Red")
    send(campaign, "Blue", "WON Blue")
    return campaign


def test_a_blind_co_referee_enters_a_result_by_mail_and_nothing_else(disputed):
    disputed.co_referees.add(person("Green"))
    asking = only(work(), GREEN)

    mails = answer(asking, "GIVE Green 50\nAWARD Blue\nI watched.")

    [made] = journalled(disputed, OverrideMade)
    assert (made.author, made.line, made.reason) == (person("Green").id, "AWARD S2", "I watched.")
    assert "you can only enter results" in words(only(mails, GREEN, "receipt"))


def test_a_referee_who_fought_leaves_the_dispute_to_one_who_did_not(disputed):
    disputed.co_referees.add(person("Red"))
    with pytest.raises(Impossible, match="You fought this battle"):
        override(warrant(disputed, by="Red"), lines=["AWARD Red"])
    assert "needs your ruling" in only(work(), REFEREE)["Subject"]


def test_with_no_other_referee_they_may_rule_and_all_are_told(disputed):
    Campaign.objects.update(referee=person("Red"))
    override(warrant(disputed, by="Red"), lines=["AWARD Red"])
    assert "who plays Red has ruled on their own battle" in words(only(work(), GREEN, "notice"))
