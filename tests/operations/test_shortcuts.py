"""What taps offer."""

from tests.operations.valley import BANK, DEPOT, FORD, KEEP, PEAK, SARN, WOOD, card, opened


def offered(game, subject, *lines, viewer="S1"):
    return game.ruleset.shortcuts(game.view(viewer), game.orders(lines), subject)


def lit(shortcuts):
    return {shortcut.area: shortcut.line for shortcut in shortcuts if shortcut.area}


def test_a_stack_goes_one_step_or_as_far_as_its_slowest_and_never_through_the_enemy():
    game, _events = opened()

    assert lit(offered(game, BANK)) == {id: f"MOVE {BANK} {id}" for id in (DEPOT, PEAK, FORD, WOOD)}
    assert offered(game, FORD, viewer="S2") == []


def test_once_it_attacks_the_map_goes_dark_and_a_tank_may_exploit():
    game, _events = opened()

    assert lit(offered(game, BANK, f"MOVE {BANK} {FORD}")) == {}
    assert {each.line for each in offered(game, "U3", f"MOVE U3 {FORD}")} == {f"EXPLOIT U3 {id}" for id in (WOOD, KEEP)}
    assert offered(game, "U1", f"MOVE U1 {FORD}") == []


def test_an_enemy_region_offers_a_strike_and_once_attacked_a_battle_card():
    game, _events = opened()

    assert [each.line for each in offered(game, FORD)] == [f"STRIKE U4 {FORD}"]
    assert offered(game, FORD, f"MOVE {BANK} {FORD}")[-1].line == f"PLAY {card(game, 'guns')} {FORD}"


def test_an_aircraft_strikes_the_enemy_and_covers_its_own():
    assert lit(offered(opened()[0], "U4")) == {FORD: f"STRIKE U4 {FORD}", BANK: f"COVER U4 {BANK}"}


def test_cards_and_choices():
    game, _events = opened()

    assert [(each.line, each.label) for each in offered(game, "E1")] == [
        ("CHOOSE E1 1", "Men"),
        ("CHOOSE E1 2", "Fame"),
    ]
    assert [each.takes_any_place for each in offered(game, card(game, "spies"))] == [True]
    assert [each.line for each in offered(game, card(game, "guns"))] == [f"REACT {card(game, 'guns')} ALL"]


def test_a_bare_verb_is_given_the_units_and_regions_that_suit_it():
    game, _events = opened()
    view = game.view("S1")
    strike, fallback = game.orders([f"STRIKE U4 {FORD}", f"FALLBACK {BANK} {DEPOT}"])

    assert game.ruleset.targets(view, strike, "unit") == ["U4"]
    assert set(game.ruleset.targets(view, strike, "region")) == {FORD, WOOD, KEEP}
    assert set(game.ruleset.targets(view, fallback, "region")) == {DEPOT, PEAK}


def test_a_stack_may_be_shipped_whole_and_may_storm_the_fortress_that_it_marches_on():
    game, _events = opened(SARN)

    assert "SHIP R1 R5" in [each.line for each in offered(game, "R1")]
    assert "ASSAULT R22" in [each.line for each in offered(game, "R21", "MOVE R21 R22")]
