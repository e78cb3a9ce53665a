import pytest

from tests.warmachine.kit import BLUE, RED, blue, given, receipt, red, sheet, town


def said(game, text, seat=RED):
    return [(problem.severity, problem.cause) for problem in receipt(game, text, seat).problems]


def test_a_march_shows_its_route_and_its_days():
    game = given(red("0501", name="Iron Guard"), town("0503", name="Velmar"))

    assert said(game, "move iron guard to Velmar") == [
        ("note", "Route: 0502 on day 3, Velmar (0503) on day 6. It arrives on day 6.")
    ]


def test_a_long_march_says_where_the_week_ends_and_when_it_would_arrive():
    game = given(red("0501"), town("0504", 1))

    assert said(game, "MOVE A1 0504")[0][1].endswith(
        "It ends the week at 0503. Ordered again each week, it arrives on day 1 of week 2."
    )
    assert "The war ends before" in said(given(red("0501"), turns=1), "MOVE A1 0504")[0][1]


def test_a_policy_on_the_sheet_changes_the_forecast():
    assert "It arrives on day 4." in said(given(red("0501")), "MOVE A1 0502; FORAGE A1 LIGHT")[0][1]


@pytest.mark.parametrize(
    ("keys", "text", "severity", "words"),
    [
        ({}, "MOVE A1 0707", "error", "0707 is water"),
        ({}, "MOVE A1 0101", "error", "No way leads there"),
        ({}, "MOVE A1 1313", "error", "no hex 1313"),
        ({}, "MOVE A2 0502", "error", "no army A2"),
        ({}, "MOVE A1 0501", "warning", "already at 0501"),
        ({}, "ASSAULT A1", "warning", "no enemy walls"),
        ({}, "TACTIC A1 ATTACK", "note", "already has this order"),
        ({}, "MOVE A1 0503", "note", "About 200 enemies are at 0503"),
        ({"food": 5}, "", "warning", "no food left on day 6."),
        ({"food": 1}, "", "warning", "no food left on day 2, and may be exhausted by day 5"),
        ({"food": 1}, "FORAGE A1 HEAVY", "note", "5 days in 6"),
        ({}, "MOVE A1 0901", "note", "no food left on day 1 of week 2"),
        ({"food": 14, "forage": "light"}, "MOVE A1 0502", "note", "later if it finds food"),
        ({"fatigue": "E"}, "MOVE A1 0502", "warning", "exhausted"),
        ({"fatigue": "E"}, "TACTIC A1 TRAP", "warning", "uses HOLD"),
    ],
)
def test_a_receipt_warns_of_what_will_not_work(keys, text, severity, words):
    game = given(red("0501", **keys), blue("0503"), ground=dict.fromkeys(("0707", "0102", "0201"), "~"))

    assert [level for level, cause in said(game, text) if words in cause] == [severity]


def test_a_siege_is_explained_to_both_sides():
    game = given(red("0505"), blue("0505"), town("0505", 2, walls=True))

    assert said(game, "ASSAULT A1") == []
    assert "leaves the siege" in said(game, "MOVE A1 0504")[-1][1]
    assert said(game, "MOVE A1 0506", BLUE) == [("warning", "A1 is besieged, so it cannot march.")]
    assert said(game, "INSIDE A1 OFF", BLUE) == [("note", "A1 sallies against the besiegers on day 1.")]
    game.state.amend_town("0505", stores=0)
    assert (said(game, ""), "starves this week" in said(game, "", BLUE)[0][1]) == ([], True)


def test_the_smaller_army_of_a_stack_is_told_whose_tactic_counts():
    game = given(red("0505"), red("0505", 300))

    assert "the larger" in said(game, "TACTIC A1 TRAP")[0][1]
    assert said(game, "TACTIC A1 A2 TRAP") == []


def test_french_orders_as_typed_read_like_english_ones():
    text = "- déplacer a1 à 0502, puis 0503.; Tactique A1 resistance; ABRI A1 non; assaut A1"

    assert receipt(given(red("0501")), text).lines == [
        "MOVE A1 0502 0503",
        "TACTIC A1 HOLD",
        "INSIDE A1 OFF",
        "ASSAULT A1",
    ]


@pytest.mark.parametrize(
    ("typed", "tactic"),
    [("attaque +", "OVERRUN"), ("Attaque+", "OVERRUN"), ("attaque # +", "ATTACK"), ("défense", "HOLD")],
)
def test_a_tactic_may_go_by_the_variants_name_or_a_common_one(typed, tactic):
    assert receipt(given(red("0501")), f"tactique A1 {typed}").lines == [f"TACTIC A1 {tactic}"]


def test_a_tap_is_offered_the_hexes_within_a_week():
    game = given(red("0505"))

    (begun,) = sheet(game, RED, "MOVE A1 0505")

    assert len(game.ruleset.targets(game.view(RED), begun, "hex")) == 6 + 12  # 315 pays for two clear hexes


def test_a_march_is_told_of_the_foraging_that_an_earlier_week_left_on():
    game = given(red("0501", forage="heavy"))

    def is_told(text):
        return any("still foraging" in problem.cause for problem in receipt(game, text).problems)

    assert is_told("MOVE A1 0502")
    assert not is_told("MOVE A1 0502; FORAGE A1 OFF")
    assert not is_told("MOVE A1 0502; FORAGE A1 LIGHT")
