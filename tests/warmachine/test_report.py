import pytest

from rules.kernel.events import Verdict, told
from rules.kernel.languages import LANGUAGES, speaking
from rules.kernel.parser import Parser
from rules.kernel.report import Grid, Items
from rules.kernel.seats import PUBLIC, REFEREE
from rules.warmachine.game.reasons import REASONS
from rules.warmachine.game.report.verdicts import verdict_item
from rules.warmachine.game.ruleset import WARMACHINE
from tests.warmachine.kit import BLUE, RED, blue, given, red, sheet, town, week

ROAD = ["0101 0102 0103 0104 0105 0106 0107"]


def report(game, events=(), viewer=RED):
    return WARMACHINE.report(game.view(viewer), told(events, viewer))


def blocks(report, title):
    return [block for section in report.sections if section.title == title for block in section.blocks]


def items(report, title):
    return [item for block in blocks(report, title) if isinstance(block, Items) for item in block.items]


def suggested(game, events=()):
    return [item.suggestion for item in items(report(game, events), "For you to decide") if item.suggestion]


@pytest.fixture
def storming():
    """Red's 400 reach Bray on day 4 and win by 25: 60 + 30 + 20 + 16 against 60 + 10 + 10 + 21."""
    game = given(red("0101", 400), blue("0103", tactic="hold"), town("0103", 2, name="Bray"), roads=ROAD)
    return game, week(game, "MOVE A1 Bray; TACTIC A1 ENVELOP", battles=[(16, 21)], wounded=[1])


def test_the_week_is_told_day_by_day_under_its_weightiest_news(storming):
    told = report(*storming)

    assert (told.title, told.headline) == ("Week 2 of 12", "Bray (0103) is now yours")
    assert [(item.title, item.text) for item in items(told, "The week, day by day")] == [
        ("Day 2", "A1 reached 0102."),
        ("Day 4", "A1 reached Bray (0103). Red beat Blue at Bray (0103). A1 lost 20 heads. " + told.headline + "."),
    ]


@pytest.mark.rule("warmachine.game.fog")
def test_a_battle_shows_both_sides_figures_but_only_ones_own_working(storming):
    def account(viewer):
        return items(report(*storming, viewer), "Battles")[0]

    grid = next(block for block in blocks(report(*storming), "Battles") if isinstance(block, Grid))
    assert (grid.headings, *grid.rows) == (
        ("Side", "Red", "Blue"),
        ("Heads", 400, 200),
        ("Tactic", "envelop", "hold"),
        ("Total", 110, 80),
        ("Roll (D100)", 16, 21),
        ("Score", 126, 101),
        ("Dead", 10, 60),
        ("Wounded", 10, 0),
        ("Outcome", "stands", "retreats"),
    )
    assert (account(RED).badge, account(BLUE).badge) == ("Victory", "Defeat")
    assert account(RED).details == ("The total of A1: rating 60, numbers +30, tactics +20.",)
    assert account(BLUE).details == ("The total of A1: rating 60, home ground +10, in position +10.",)
    assert [line.partition(":")[0] for line in account(REFEREE).details] == [
        "The total of Red A1",
        "The total of Blue A1",
    ]
    assert blocks(report(*storming, PUBLIC), "Battles") == []


def test_the_gazette_is_the_same_for_all_and_tells_of_towns_alone(storming):
    (gazette,) = {report(*storming, viewer).gazette for viewer in (RED, BLUE, PUBLIC, REFEREE)}

    assert [item.text for item in gazette[0].items] == ["Red took Bray (0103) from Blue."]
    assert gazette[1].text == "Points: Red 1, Blue 0."


@pytest.mark.parametrize("viewer", [RED, BLUE, REFEREE])
def test_the_story_does_not_repeat_the_gazette(storming, viewer):
    told = report(*storming, viewer)

    assert told.gazette[0].items[0].text not in " ".join(item.text for item in items(told, "The week, day by day"))


def test_the_report_is_in_french_too(storming):
    with speaking("fr"):
        told = report(*storming)

    assert told.headline == "Bray (0103) est désormais à vous"
    assert [item.order for item in items(told, "Le sort de vos ordres")] == [
        "TACTIQUE A1 ENVELOPPE",
        "DÉPLACER A1 0103",
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_verdict_has_words_that_give_its_facts(language):
    view, known = given().view(RED), {"hex": "0304", "goal": "0506", "day": 2, "left": 9}
    for code, reason in REASONS.items():
        facts = {name: known[name] for name in reason.facts}
        verdict = Verdict(order="MOVE A1 0506", outcome=reason.outcome, reason=code, rule=reason.rule, facts=facts)
        with speaking(language):
            text = verdict_item(view, verdict).text

        assert text or code == "policy_set"
        assert [fact for fact in facts.values() if str(fact) not in text] == []


def test_an_unfinished_march_is_offered_again_by_the_same_way():
    game = given(red("0101"), town("0104", 1), roads=ROAD)
    events = week(game, "MOVE A1 0107 0505")

    (line,) = suggested(game, events)
    route = game.state.country.route("0104", sheet(game, RED, line)[0].all("route"))
    assert route == game.state.country.route("0104", ["0107", "0505"])


@pytest.mark.parametrize(
    ("pieces", "lines"),
    [
        ([red("0303", food=3), town("0304", 1)], ["MOVE A1 0304"]),
        ([red("0303", food=3), town("0312", 1)], ["FORAGE A1 HEAVY"]),
        ([red("0303", forage="heavy"), town("0303", 1)], ["FORAGE A1 OFF"]),
        ([red("0303"), red("0303"), blue("0303"), town("0303", 2, walls=True)], ["ASSAULT A1 A2"]),
        ([red("0101"), red("0304"), town("0305")], ["MOVE A2 0305"]),
        ([red("0303"), town("0303", 1)], []),
    ],
)
def test_advice_comes_with_an_order_that_is_accepted(pieces, lines):
    game = given(*pieces)

    assert suggested(game) == lines
    assert all(sheet(game, RED, line) for line in lines)


def test_advice_warns_of_an_empty_town_and_of_greater_numbers():
    game = given(red("0303", food=14), town("0305", 1, name="Bray"), blue("0404", 600))

    assert [item.text for item in items(report(game), "For you to decide")] == [
        "Bray (0305) has no army in it, and the enemy is at 0404. The first to walk in takes it.",
        "The enemy has about 600 heads at 0404. Against A1, numbers would give it +45.",
    ]


def test_foraging_is_summed_up_and_hunger_is_told():
    game = given(red("0303", food=0, forage="light"))
    told = items(report(game, week(game, food=[1, 2, 3, 1, 2, 4, 6])), "The week, day by day")

    assert [(item.title, item.text) for item in told] == [
        ("Day 6", "A1 ran out of food."),
        ("Day 7", "Hunger left A1 tired (-10)."),
        ("Foraging", "A1 found food on 5 days of 7."),
    ]


def test_a_town_that_famine_empties_falls_at_the_weeks_end():
    game = given(
        red("0303", food=14), blue("0303", 21), blue("0909"), town("0303", 2, name="Bray", walls=True, stores=0)
    )

    (end,) = [i for i in items(report(game, week(game), BLUE), "The week, day by day") if "Bray" in i.text]
    assert end.title == "End of the week"
    assert end.text.endswith("A1 was down to 18 heads, and disbanded. You have lost Bray (0303).")


def test_the_ending_names_the_winner_and_gives_no_advice():
    game = given(red("0303", food=1), town("0909", 1), turns=1)
    events = week(game)

    assert [report(game, events, viewer).headline for viewer in (RED, BLUE, PUBLIC)] == [
        "You have won",
        *["Red has won"] * 2,
    ]
    assert blocks(report(game, events), "For you to decide") == []


def test_the_figures_follow_points_heads_and_losses(storming):
    game, _events = storming

    assert [figure.value for figure in WARMACHINE.figures(game.view(RED))] == [1, 380, 10]
    assert WARMACHINE.figures(game.view(PUBLIC)) == []


def test_a_garrison_is_told_that_it_will_starve_and_not_of_rations_that_it_cannot_eat():
    game = given(red("0505", food=14), blue("0505"), town("0505", 1, walls=True, stores=0))

    (siege,), (garrison,) = items(report(game), "For you to decide"), items(report(game), "Your armies")

    assert "starves this week" in siege.text
    assert [line for line in garrison.details if "Food" in line or "Hexes" in line] == []


@pytest.mark.parametrize(("turns", "may_wait"), [(2, True), (1, False)])
def test_a_besieger_is_not_told_to_wait_in_the_last_week(turns, may_wait):
    game = given(red("0505"), blue("0505"), town("0505", 2, walls=True), turns=turns)

    assert any("you wait" in item.text for item in items(report(game), "For you to decide")) == may_wait


def test_a_draw_says_who_gave_way_and_a_shared_tactic_is_told_once():
    game = given(red("0505"), blue("0506"))

    (battle,) = items(report(game, week(game, "MOVE A1 0506", battles=[(11, 1)]), BLUE), "Battles")

    assert battle.text == (
        "Red attacked Blue. Both sides chose “attack”, and took heavier losses. The scores were equal: a draw. "
        "Those who had just come onto the field stepped back."
    )


def test_a_garrison_whose_sally_has_won_is_reminded_that_it_is_still_outside():
    game = given(red("0505"), blue("0505"), town("0505", 1, walls=True))
    assert "INSIDE A1 ON" not in suggested(game)

    events = week(game, "INSIDE A1 OFF", battles=[(11, 1)])  # home ground against troops in place

    assert "INSIDE A1 ON" in suggested(game, events)


def test_the_week_makes_the_headline_and_not_what_the_referee_did_before_it():
    game = given(red("0101"), blue("1010"), town("0505", 1), town("0404", 1))
    (act,) = Parser(WARMACHINE.overrides).read("MOVE S2A1 0505")

    events = [*game.play(WARMACHINE.react(game.state, REFEREE, act)), *week(game, "MOVE A1 0102")]

    assert report(game, events).headline == "On the march"
    assert items(report(game, events), "What the referee changed") == []
    assert "You have lost Town 0505" in items(report(game, events), "The week, day by day")[0].text
