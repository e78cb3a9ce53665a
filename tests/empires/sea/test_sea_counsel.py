from random import Random

import pytest

from rules.empires.lands import INDEPENDENT, Intel
from rules.empires.sea.bot import busy, orders
from rules.empires.sea.counsel import decisions
from tests.empires.sea.straits import RED_PORT, laden, strait


def remarks(position, *lines):
    return [(problem.severity, problem.cause, problem.fix) for problem in position.receipt(*lines).problems]


def test_a_course_to_the_shore_is_refused_with_the_water_beside_it():
    position = strait()
    position.fleet("0401")
    assert remarks(position, "MOVE V1 0703") == [
        ("error", "0703 is neither sea nor a friendly port.", "To lie off that shore: MOVE V1 0602")
    ]


@pytest.mark.parametrize(
    ("lines", "severity", "words"),
    [
        (["MOVE V1 SE"], "warning", "1 chance in 6 of losing a ship"),
        (["MOVE V1 S"], "warning", "it will stop and fight"),
        (["MOVE V1 0603", "MOVE F1 0703"], "note", "It lands at 0703 this month"),
        (["MOVE V1 0609", "MOVE F1 0709"], "note", "in 2 months"),
        (["MOVE F1 N"], "error", "0402 is sea."),
        (["MOVE F1 0303"], "warning", "is defended"),
        (["EMBARK F1 V1"], "error", "It is already aboard V1."),
        (["EMBARK F2 V2"], "warning", "no provisions aboard"),
    ],
)
def test_a_receipt_foresees_what_the_sea_will_do(lines, severity, words):
    position = strait()
    laden(position, "0403"), position.fleet("0404", realm="S2")
    position.force(RED_PORT, provisions=0), position.fleet(RED_PORT, ships=2)
    position.land("0303", "village", INDEPENDENT)
    assert any(found == severity and words in cause for found, cause, _fix in remarks(position, *lines))


def test_a_landing_on_a_realm_at_peace_needs_break():
    position = strait()
    position.pact("peace")
    laden(position, "0605")
    assert [severity for severity, *_words in remarks(position, "MOVE F1 0705")] == ["error"]
    assert "error" not in [severity for severity, *_words in remarks(position, "MOVE F1 0705 BREAK")]


@pytest.mark.parametrize(("hex", "line"), [("0603", "MOVE F1 0704"), ("0505", "MOVE V1 0604")])
def test_a_report_offers_a_line_to_a_force_or_fleet_left_at_sea(hex, line):
    position = strait()
    position.land("0703", "village", INDEPENDENT)
    laden(position, hex)
    position.look()
    assert [item.suggestion for item in decisions(position.view(), []) if item.suggestion] == [line]


def bot_lines(position):
    position.look()
    lines, _cost = orders(position.view(), Random(1), 0)
    assert "error" not in [severity for severity, *_words in remarks(position, *lines)]
    return lines


def test_a_bot_ferries_a_force_with_nothing_left_to_walk_to():
    position = strait()
    for hex, land in position.state.lands.items():
        if hex < "04" and not land.owner:
            position.land(hex)
    force, _fleet = position.force(RED_PORT), position.fleet(RED_PORT, ships=2)
    lines = bot_lines(position)
    assert busy(position.view(), lines) == {"F1"}
    position.play(*lines)
    position.play(*bot_lines(position), dice=[3, 4])
    assert (force.hex[:2], force.aboard) == ("07", "")


def test_a_bot_leaves_a_force_that_has_land_to_claim_on_foot():
    position = strait()
    position.force(RED_PORT), position.fleet(RED_PORT, ships=2)
    assert busy(position.view(), bot_lines(position)) == set()


@pytest.mark.parametrize(("ships", "attacks"), [(1, False), (2, True)])
def test_a_bot_meets_a_hostile_fleet_only_when_it_is_likely_the_stronger(ships, attacks):
    position = strait()
    position.fleet("0403", ships), position.fleet("0404", realm="S2")
    assert (bot_lines(position) == ["MOVE V1 0404"]) == attacks


def test_a_receipt_gives_the_odds_of_a_landing_against_a_garrison_that_was_counted():
    position = strait()
    laden(position, "0603")
    position.land("0703", "village", INDEPENDENT)
    intel = Intel(turn=1, owner=INDEPENDENT, hex="0703", points=(600,))
    position.state.knowledge["S1"].intel["0703"] = {INDEPENDENT: intel}
    assert "600 points. From the sea:" in remarks(position, "MOVE F1 0703")[-1][1]
