"""A month of Empires whose battle is played in Tactics or Skirmish, with every order sent by mail."""

import pytest

from campaign.archive.rolls import checked_rolls
from campaign.archive.verify import verify_campaign
from campaign.mail.inbound.door import receive
from campaign.roster.services import Contact
from campaign.tasks import advance
from campaign.turns.battles.selectors import links_of
from campaign.turns.battles.settling import Reaction
from campaign.turns.schedules import Interval
from campaign.turns.selectors import current_opening, game_now
from campaign.turns.starting import start_campaign
from rules.kernel.scenarios import parse_scenario
from tests.battles.fighting import about, beats
from tests.mail.post import BLUE, RED, REFEREE, only, reply, words, work
from tests.playing import TURN

SCENARIO = 'ruleset = "empires"\nbattle_mode = "linked"\nbattle_game = "{host}"'
PLAIN = {"capitals": ["0303", "0307"], "drawing": ". . . . .\n" * 9}


def until_the_armies_meet(host="tactics"):
    """Returns the campaign, and the mails that open its window."""
    war = start_campaign(
        loaded=parse_scenario(SCENARIO.format(host=host), {"map": PLAIN}),
        slug="club",
        referee=Contact(REFEREE),
        players=[("Red", Contact(RED)), ("Blue", Contact(BLUE))],
        schedule=Interval(TURN),
        early_close=True,
        seed=1,
    )
    for _month in range(5):
        mails = work()
        if current_opening(war).is_window:
            return war, mails
        for address, way in (RED, "S"), (BLUE, "N"):
            receive(reply(only(mails, address, "report"), f"MOVE F1 {way}\nREADY").as_bytes())
    pytest.fail("the forces never met")


def until_the_game_ends(game, mails):
    """Red writes what a bot would, and Blue's army stands idle. The process stops as the last turn is committed."""
    while True:
        for seat in game.seats.filter(code__in=current_opening(game).awaits):
            orders = game_now(game).bot_text(seat.code) if seat.name == "Red" else ""
            receive(reply(only(about(mails, game), seat.holder.address, "report"), f"{orders}\nREADY").as_bytes())
        assert advance(game.id) == "resolved"
        if not current_opening(game).is_open:
            return
        mails = work()


@pytest.mark.rule("empires.battle.reported")
def test_a_battle_of_empires_is_settled_in_tactics_by_mail_through_a_crash(clock, monkeypatch):
    war, mails = until_the_armies_meet()
    link = links_of(war).get()
    assert link.child.tag in words(only(about(mails, war), RED, "report"))

    until_the_game_ends(link.child, mails)

    def die(*_arguments):
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(Reaction, "settle", die)
        with pytest.raises(SystemExit):
            work()
    assert (links_of(war).get().state, current_opening(war).is_window) == ("open", True)

    mails = beats()

    result, red = links_of(war).get().result, list(link.sides).index("S1")
    assert result.winner == red
    assert result.losses[1 - red] > result.losses[red]
    assert "This result has gone to club" in words(only(about(mails, link.child), BLUE, "report"))
    assert game_now(war).step.kind == "month"
    assert result.scale in words(only(about(mails, war), RED, "report")).lower()
    assert not any(each.roll.rule == "empires.battle.auto-result" for each in checked_rolls(war))
    assert verify_campaign(war.id).faults == []


def test_a_battle_of_empires_is_settled_in_skirmish_by_mail(clock):
    war, mails = until_the_armies_meet("skirmish")
    link = links_of(war).get()
    assert "Rifles" in words(only(about(mails, link.child), RED, "report"))

    until_the_game_ends(link.child, mails)
    mails = beats()

    result, red = links_of(war).get().result, list(link.sides).index("S1")
    assert (result.winner, result.losses[red]) == (red, 0)
    assert "This result has gone to club" in words(only(about(mails, link.child), BLUE, "report"))
    assert game_now(war).step.kind == "month"
    assert result.scale in words(only(about(mails, war), RED, "report")).lower()
    assert verify_campaign(war.id).faults == []
