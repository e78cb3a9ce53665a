import random

import pytest
from msgspec.structs import replace

from rules.empires import EMPIRES
from rules.empires.diplomacy.breach import break_peace
from rules.kernel.seats import PUBLIC, REFEREE
from tests.empires.diplomacy.pacts import sworn
from tests.empires.diplomacy.test_pacts import deadline
from tests.empires.positions import Position
from tests.empires.war.fronts import at_the_table, say

VICTORY = "RESULT 0504 WINNER ME MINOR LOST 0 KILLED 0"


def affairs(position, viewer):
    return [affair for affair in EMPIRES.affairs(position.view(viewer)) if affair.topic != "proposal"]


def buttons(position, seat):
    """Each must be an order that the desk takes."""
    lines = [answer.line for affair in affairs(position, seat) for answer in affair.answers]
    for line in lines:
        amendment = position.game.desk(seat).amend([], [line])
        assert [order.line for order in (*amendment.sheet, *amendment.acts)] == [line]
    return lines


def at_midwinter(position):
    position.state.now = replace(position.state.now, stage="midwinter")


def test_an_offer_is_for_its_receiver_to_sign_and_for_nobody_else_to_see():
    position = Position(realms=3)
    deadline(position, "PACT S2 PEACE 3")

    assert (buttons(position, "S1"), buttons(position, "S2")) == ([], ["SIGN P1"])
    assert "lapses after 2 deadlines" in affairs(position, "S2")[0].text
    assert [affairs(position, viewer) for viewer in ("S3", PUBLIC, REFEREE)] == [[], [], []]


def test_a_pact_that_is_ending_can_be_renewed_from_either_side():
    position = Position()
    sworn(position.state, "S1", "S2", "peace", until=2, tribute=3)

    assert buttons(position, "S1") == ["PACT S2 PEACE 2 SECRET TRIBUTE 3"]
    assert buttons(position, "S2") == ["PACT S1 PEACE 2 SECRET TRIBUTE -3"]


def test_tribute_is_withheld_at_midwinter_alone_and_at_a_stated_cost():
    position = Position()
    sworn(position.state, "S1", "S2", "peace", tribute=1)
    assert buttons(position, "S1") == []

    at_midwinter(position)

    assert (buttons(position, "S1"), buttons(position, "S2")) == (["WITHHOLD P1"], [])
    assert "gets proof" in affairs(position, "S1")[0].answers[0].cost


def test_only_the_victim_can_publish_a_breach():
    position = Position()
    sworn(position.state, "S1", "S2", "peace")
    position.game.play(break_peace(position.state, "S1", "S2", "march", "0504"))
    at_midwinter(position)

    assert (buttons(position, "S1"), buttons(position, "S2")) == ([], ["EXPOSE P1"])


@pytest.mark.parametrize(
    ("said", "red", "blue"),
    [
        ([], ["RESULT 0504 AUTO", "RESULT 0504 CONCEDE"], ["RESULT 0504 AUTO", "RESULT 0504 CONCEDE"]),
        ([("S1", "RESULT AUTO")], ["RESULT 0504 CONCEDE"], ["RESULT 0504 AUTO", "RESULT 0504 CONCEDE"]),
        ([("S1", VICTORY)], [], ["AGREE 0504", "DISPUTE 0504"]),
        ([("S1", VICTORY), ("S2", "DISPUTE")], [], ["AGREE 0504"]),
        ([("S1", VICTORY), ("S2", "AGREE")], [], []),
    ],
)
def test_a_battle_offers_each_side_what_it_can_still_say(said, red, blue):
    position, _attacker, _defender = at_the_table()
    for seat, line in said:
        say(position, seat, line)

    assert (buttons(position, "S1"), buttons(position, "S2")) == (red, blue)
    assert [seat for seat in ("S1", "S2") if affairs(position, seat)[0].awaits_viewer] == [*position.game.step.awaits]


def test_what_a_seat_cannot_see_changes_none_of_its_affairs():
    position, _attacker, _defender = at_the_table(realms=3)
    sworn(position.state, "S1", "S3", "peace")
    sworn(position.state, "S2", "S3", "alliance")
    before = affairs(position, "S1")

    EMPIRES.disguise(position.state, "S1", random.Random(1))

    assert [affair.topic for affair in before] == ["battle", "pact"]
    assert affairs(position, "S1") == before
