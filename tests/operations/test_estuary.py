"""The shipped scenario is the authors' model, so it must show all that they can write."""

from pathlib import Path
from typing import get_args, get_type_hints

from rules.kernel.scenarios import read_scenario
from rules.operations.scenario import Effect, Stat
from rules.operations.texts import Wording

ESTUARY = read_scenario(Path(__file__).parents[2] / "fixtures/operations.toml")
SCENARIO = ESTUARY.scenario


def test_each_side_has_twelve_cards_and_together_they_have_every_effect():
    effects = [effect for card in SCENARIO.card for effect in card.effects]

    assert [len(set(side.deck)) for side in SCENARIO.side] == [12, 12]
    assert {id for side in SCENARIO.side for id in side.deck} == {card.id for card in SCENARIO.card}
    assert {effect.do for effect in effects} == set(get_args(get_type_hints(Effect)["do"]))
    assert {effect.stat for effect in effects if effect.stat} == set(get_args(Stat))


def test_its_cards_have_every_kind_of_condition():
    conditions = [condition for card in SCENARIO.card for condition in card.when]

    for key in "turn", "owns", "terrain", "has_trait", "flag", "vp":
        assert any(getattr(condition, key) for condition in conditions), key


def test_its_prose_is_in_both_languages():
    prose = [side.briefing for side in SCENARIO.side] + [each.text for each in SCENARIO.card + SCENARIO.event]

    assert [text for text in prose if not (isinstance(text, Wording) and text.en and text.fr)] == []
