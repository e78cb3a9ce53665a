import pytest

from rules.operations.events import CardPlayed, IncidentFired
from rules.operations.supply import network
from tests.operations.positions import BLUE, RED, needs, position

ROW = "Ash red source, Bay blue, Cole blue forest, Dale blue source, Elm blue"


def card(id, *effects, **keys):
    return {"id": id, "name": id.title(), "effects": list(effects), **keys}


POINT = {"do": "vp"}


def dealt(*cards, regions=ROW, red="foot Ash", blue="foot Bay", **tables):
    """Both sides have these cards, drawn in the order of their ids."""
    deck = {"deck": [one["id"] for one in cards]}
    return position(regions, red=red, blue=blue, card=list(cards), red_side=deck, blue_side=deck, **tables)


@pytest.mark.rule("operations.cards.hand")
def test_three_cards_then_two_a_turn_and_the_oldest_go_beyond_six():
    game, hands = dealt(*(card(id, POINT) for id in "abcdefghi")), []
    for _turn in range(3):
        hands.append("".join(game.side().hand.values()))
        game.round()

    assert hands == ["abc", "abcde", "bcdefg"]


@pytest.mark.rule("operations.cards.hand")
def test_discards_come_back_unless_the_card_is_played_once():
    game = dealt(card("a", POINT), card("b", POINT, once=True))
    game.turn("PLAY C1; PLAY C2")

    assert (game.side().hand, game.side(BLUE).hand) == ({"C3": "a"}, {"C1": "a", "C2": "b"})


@pytest.mark.rule("operations.cards.play")
def test_a_sheet_plays_three_cards():
    game = dealt(*(card(id, POINT) for id in "abcd"), defaults={"first_hand": 4})

    assert game.turn("PLAY C1; PLAY C2; PLAY C3; PLAY C4") == ["played"] * 3 + ["too_many_cards"]
    assert game.state.score(RED) == 3


@pytest.mark.rule("operations.cards.play", "operations.turn.phases")
def test_conditions_are_tested_in_the_cards_phase_and_a_failed_card_stays():
    when = [{"owns": ["Bay"]}]
    game = dealt(card("early", POINT, when=when), card("late", POINT, when=when, phase="end"), blue="")

    assert game.turn("MOVE U1 Bay; PLAY C1; PLAY C2") == ["moved", "conditions_unmet", "played"]
    assert game.side().hand["C1"] == "early"


@pytest.mark.rule("operations.cards.play")
def test_a_card_needs_its_kind_of_target():
    game = dealt(card("a", POINT), card("b", POINT, target="region"), card("c", POINT, target="unit"))

    assert game.turn("PLAY C1 Bay; PLAY C2; PLAY C3 Bay") == ["needs_no_target", "needs_region", "needs_unit"]


FURY = {"do": "modify", "stat": "attack", "n": 2}


@pytest.mark.rule("operations.cards.play", "operations.cards.effects")
def test_a_battle_takes_one_card_whose_effect_ends_with_it():
    game = dealt(*(card(id, FURY, phase="battle") for id in "abc"), blue="guard Bay")

    orders = "MOVE U1 Bay; PLAY C1 Bay; PLAY C2 Bay; PLAY C3 Cole"
    assert game.turn(orders) == ["attacked", "played", "one_card", "no_battle"]
    assert (needs(game.fight), game.fight.cards) == ([5], {RED: "a"})

    game.turn()
    game.turn("MOVE U1 Bay")
    assert needs(game.fight) == [3]


@pytest.mark.rule("operations.cards.reaction", "operations.turn.policies")
@pytest.mark.parametrize(("where", "played"), [("ALL", ["Cole"]), ("Cole", ["Cole"]), ("Bay", []), ("OFF", [])])
def test_a_reaction_waits_for_the_first_attack_that_meets_its_conditions(where, played):
    woods = card("woods", {"do": "modify", "stat": "defence"}, phase="battle", when=[{"terrain": ["forest"]}])
    game = dealt(woods, red="guard Ash")
    game.turn()
    game.turn(f"REACT C1 {where}; RETREAT ALL 0")
    game.round("MOVE U1 Bay")
    assert game.of(CardPlayed) == []

    game.turn("MOVE U1 Cole")
    assert [game.name(event.region) for event in game.of(CardPlayed)] == played
    assert needs(game.fight, seat=BLUE) == [4 + 1 + len(played)]  # it has dug in since


@pytest.mark.rule("operations.battle.fire", "operations.cards.effects")
def test_first_fire_kills_before_the_answer():
    game = dealt(card("dawn", {"do": "first_fire"}, phase="battle"), blue="picket Bay")
    game.turn("MOVE U1 Bay; PLAY C1", fire=[0])

    assert needs(game.fight, seat=BLUE) == []


@pytest.mark.rule("operations.cards.effects")
@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        *(({"turn": 1}, True), ({"turn": [2, 3]}, False), ({"turn": [2, 3], "not": True}, True)),
        *(({"owns": ["Ash", "Bay"]}, False), ({"owns": ["target"], "side": "enemy"}, True)),
        *(({"terrain": ["hills", "forest"]}, True), ({"terrain": ["clear"]}, False)),
        *(({"has_trait": "armour"}, False), ({"has_trait": "armour", "side": "blue"}, True)),
        *(({"vp": 0}, True), ({"vp": 1}, False)),
    ],
)
def test_conditions_on_a_card_aimed_at_a_forest(condition, holds):
    game = dealt(card("a", POINT, target="region", when=[condition]), red="tank Ash", blue="tank Cole")

    assert game.turn("PLAY C1 Cole") == ["played" if holds else "conditions_unmet"]


@pytest.mark.rule("operations.cards.effects")
def test_a_flag_is_set_and_cleared():
    flag = {"do": "set_flag", "flag": "peace"}
    game = dealt(
        card("a", flag),
        card("b", flag | {"n": 0}, when=[{"flag": "peace"}]),
        card("c", POINT, when=[{"flag": "peace"}]),
    )

    assert game.turn("PLAY C1; PLAY C2; PLAY C3") == ["played", "played", "conditions_unmet"]


@pytest.mark.rule("operations.cards.effects", "operations.sides.nations")
@pytest.mark.parametrize(
    ("filter", "own", "enemy"),
    [
        ({}, [3, 3, 3], [4]),
        ({"side": "enemy"}, [4, 4, 4], [3]),
        ({"side": "both", "region": "Bay"}, [4, 4, 4], [3]),
        ({"trait": "armour"}, [4, 3, 4], [4]),
        ({"nation": "guards"}, [4, 4, 3], [4]),
    ],
)
def test_damage_goes_by_its_filter(filter, own, enemy):
    guards = {"side": "red", "type": "foot", "region": "Ash", "nation": "guards"}
    side = {"deck": ["a"], "nations": ["line", "guards"]}
    fire = card("a", {"do": "damage", **filter})
    game = position(ROW, red="foot Ash, tank Ash", blue="foot Bay", unit=[guards], card=[fire], red_side=side)
    game.turn("PLAY C1")

    assert (game.hps(), game.hps(BLUE)) == (own, enemy)


OPEN = "Ash red source, Bay red, Cole red, Dale red city, Elm red, Fen red, Gap red, Hythe red"


@pytest.mark.rule("operations.cards.effects")
def test_an_effect_on_one_unit_lasts_its_turns():
    march = card("a", {"do": "modify", "stat": "move", "n": -2, "turns": 2}, target="unit", once=True)
    game, places = dealt(march, regions=OPEN, red="foot Ash, foot Ash", blue=""), []
    for orders in "PLAY C1 U1; MOVE U2 Dale", "", "":
        game.round(f"{orders}; MOVE U1 Hythe")
        places.append(game.places())

    assert places == ["Bay Dale", "Cole Dale", "Fen Dale"]


@pytest.mark.rule("operations.cards.effects")
def test_effects_on_supply_range_morale_and_sieges():
    effects = [{"do": "modify", "stat": stat, "n": n} for stat, n in (("range", 1), ("morale", 2), ("siege", -4))]
    game = dealt(card("a", *effects), regions=OPEN, blue="")
    game.turn("PLAY C1")
    assert game.ids["Hythe"] in network(game.state, RED)

    game = dealt(card("a", *effects), regions="Ash red source, Bay blue fortress=1", red="foot Ash, foot Ash", blue="")
    game.turn("PLAY C1; MOVE Ash Bay", surrender=[5])
    assert game.holder("Bay") == RED

    game = dealt(card("a", *effects), red="foot Ash, foot Ash")
    game.turn("PLAY C1; MOVE Ash Bay")
    assert game.fight.rounds[0].morale == (5, 3)


@pytest.mark.rule("operations.cards.effects")
def test_effects_that_give_units_cards_points_and_bridges():
    effects = [
        {"do": "reinforce", "type": "tank", "n": 2, "region": "Ash"},
        {"do": "replacements", "n": 3},
        {"do": "draw", "n": 1},
        {"do": "vp", "n": -2, "side": "enemy"},
        {"do": "set_link", "between": ["Ash", "Elm"], "kind": "bridge"},
    ]
    game = dealt(card("a", *effects), card("b", POINT), defaults={"first_hand": 1, "cards_drawn": 0})
    game.turn("PLAY C1; MOVE U1 Elm")

    assert (game.places(), game.side().replacements, game.side().hand) == ("Elm Ash Ash", {"": 4}, {"C2": "b"})
    assert game.state.score(BLUE) == -2


@pytest.mark.rule("operations.cards.effects", "operations.fog.sight")
def test_reveal_shows_a_far_region_for_the_next_sheet():
    game = dealt(card("spy", {"do": "reveal"}, target="region"), blue="tank Elm 3")
    game.round("PLAY C1 Elm")
    assert [(seen.type, seen.hp) for seen in game.view(RED).enemies[game.ids["Elm"]].units] == [("tank", 3)]

    game.round()
    assert game.view(RED).enemies == {}


def event(**keys):
    return [{"id": "news", "name": "News", "effects": [POINT | {"side": "red"}], **keys}]


@pytest.mark.rule("operations.events.trigger")
@pytest.mark.parametrize(
    ("keys", "scores"),
    [
        ({}, [0, 0, 1, 1, 1, 1]),
        ({"recurring": True}, [0, 0, 1, 2, 3, 4]),
        ({"recurring": True, "before": "blue"}, [0, 0, 0, 1, 1, 2]),
    ],
)
def test_an_event_is_tested_between_half_turns(keys, scores):
    game, seen = position(ROW, event=event(when=[{"turn": [2, 3]}], **keys)), []
    for _half in scores:
        seen.append(game.state.score(RED))
        game.turn()

    assert seen == scores


@pytest.mark.rule("operations.events.trigger")
@pytest.mark.parametrize(("die", "score"), [(20, 1), (21, 0)])
def test_an_events_chance(die, score):
    game = position(ROW, event=event(chance=20))
    game.turn(trigger=[die])

    assert game.state.score(RED) == score


@pytest.mark.rule("operations.events.trigger", "operations.fog.battle")
def test_a_private_event_is_told_to_its_side_alone():
    effects = [{"do": "modify", "stat": "move"}, {"do": "set_flag", "flag": "plot"}]
    game = position(ROW, event=event(side="blue", private=True, effects=effects))
    red, blue = game.view(RED), game.view(BLUE)

    assert (len(game.of(IncidentFired, RED)), red.incidents, red.fired, red.flags, red.lasting) == (0, {}, (), (), ())
    assert (len(game.of(IncidentFired, BLUE)), blue.fired, blue.flags, len(blue.lasting)) == (
        1,
        ("news",),
        ("plot",),
        1,
    )


@pytest.mark.rule("operations.events.choice")
@pytest.mark.parametrize(
    ("orders", "reasons", "score", "hp"),
    [("", [], 1, 4), ("CHOOSE E1 2 Bay", ["chosen"], 0, 3), ("CHOOSE E1 3", ["no_option"], 1, 4)],
)
def test_a_choice_is_answered_in_the_next_card_phase_or_takes_the_first_option(orders, reasons, score, hp):
    raid = {"name": "Raid", "target": "region", "effects": [{"do": "damage", "side": "enemy"}]}
    game = position(
        ROW, blue="foot Bay", event=event(side="red", effects=[], options=[{"name": "Fame", "effects": [POINT]}, raid])
    )

    assert game.turn(orders) == reasons
    assert (game.state.score(RED), game.hps(BLUE), game.side().choices) == (score, [hp], {})


@pytest.mark.rule("operations.events.trigger")
@pytest.mark.parametrize(("keys", "winners"), [({}, (BLUE,)), ({"before": "red"}, ()), ({"before": "blue"}, ())])
def test_an_event_rewards_a_deed_of_the_last_half_turn(keys, winners):
    prize = event(side="blue", when=[{"owns": ["Ash"]}], effects=[POINT], options=[{"name": "Cheer"}], **keys)
    game = position(ROW, blue="foot Bay", event=prize, scenario={"turns": 1})
    game.turn()
    game.turn("MOVE U1 Ash")

    assert (game.state.outcome.winners, game.side(BLUE).choices) == (winners, {})


@pytest.mark.rule("operations.victory.sudden")
@pytest.mark.parametrize("fortress", ["", "fortress=5"])
def test_nothing_is_played_after_a_battle_card_ends_the_game(fortress):
    truce = card("truce", {"do": "end_game"}, phase="battle")
    game = dealt(truce, regions=f"Ash red source, Bay blue {fortress}", blue="picket Bay")
    game.turn()
    game.turn("REACT C1 ALL")
    game.turn("MOVE U1 Bay; ASSAULT U1; PLAY C1")

    assert (game.state.outcome.ending, game.fights, len(game.of(CardPlayed))) == ("event", [], 1)


@pytest.mark.rule("operations.cards.effects")
def test_damage_keeps_to_its_domain_and_to_its_unit_and_spares_those_in_a_fortress():
    cards = card("a", {"do": "damage", "domain": "air"}), card("b", {"do": "damage"}, target="unit")
    cards += (card("c", {"do": "damage", "side": "enemy"}, phase="end"),)
    regions = "Ash red source airfield, Bay blue fortress=0, Cole blue"
    game = dealt(*cards, regions=regions, red="foot Ash, foot Ash, bomber Ash", blue="foot Bay, foot Cole")
    game.turn("PLAY C1; PLAY C2 U2; PLAY C3; MOVE U1 Bay")

    assert (game.hps(), game.hps(BLUE)) == ([4, 3, 2], [4, 3])


@pytest.mark.rule("operations.cards.effects")
@pytest.mark.parametrize(("turns", "morales"), [(0, [7, 5, 5]), (1, [7, 5, 5]), (2, [7, 7, 5])])
def test_a_battle_card_may_outlast_its_battle(turns, morales):
    heart = card("a", {"do": "modify", "stat": "morale", "n": 2, "turns": turns}, phase="battle")
    game, seen = dealt(heart, red="guard Ash", blue="guard Bay", defaults={"extra_rounds": 0}), []
    for play in "PLAY C1", "", "":
        game.round(f"MOVE U1 Bay; {play}")
        seen.append(game.fight.rounds[0].morale[0])

    assert seen == morales


@pytest.mark.rule("operations.cards.effects")
def test_a_battle_cards_first_fire_is_gone_by_the_next_battle_there():
    game = dealt(
        card("dawn", {"do": "first_fire"}, phase="battle"), regions=ROW.replace("Bay blue", "Bay blue fortress=0")
    )
    game.turn()
    game.turn("SHELTER Bay OFF; RETREAT ALL 0")
    game.turn("MOVE U1 Bay; PLAY C1; ASSAULT U1")

    assert [account.rounds[0].first for account in game.fights] == [(RED,), ()]


@pytest.mark.rule("operations.cards.effects", "operations.fog.sight")
def test_a_sides_card_gives_the_other_neither_range_nor_sight():
    effects = {"do": "modify", "stat": "range"}, {"do": "reveal"}
    regions = "Ash red source, Bay blue, Cole blue, Dale blue, Elm blue, Fen blue source"
    game = dealt(card("a", *effects), regions=regions, blue="foot Fen")
    game.turn("PLAY C1")

    assert (game.ids["Bay"] in network(game.state, BLUE), game.view(BLUE).enemies) == (False, {})
    assert list(game.view(RED).enemies) == [game.ids["Fen"]]


@pytest.mark.rule("operations.fog.battle")
def test_the_enemy_is_not_told_which_unit_a_card_is_played_on():
    game = dealt(card("a", FURY, target="unit"))
    game.turn("PLAY C1 U1")

    assert [len(game.view(seat).lasting) for seat in (RED, BLUE)] == [1, 0]
    assert [played.region for played in game.of(CardPlayed, BLUE)] == [""]
