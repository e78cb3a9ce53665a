import pytest

from rules.empires import EMPIRES
from rules.kernel.hosts import HOSTS, host_title
from rules.kernel.scenarios import ScenarioError, parse_scenario
from tests.empires.positions import Position

LINKED = 'ruleset = "empires"\nbattle_mode = "linked"\n'


@pytest.mark.parametrize(("typed", "name"), [("tactics", "tactics"), (" WarMachine ", "warmachine")])
def test_a_scenario_may_name_any_host(typed, name):
    assert parse_scenario(f'{LINKED}battle_game = "{typed}"').scenario.battle_game == name


@pytest.mark.parametrize(
    ("name", "cause"), [("chess", "No game “chess” is installed."), ("empires", "cannot play another's battles.")]
)
@pytest.mark.parametrize("start", [LINKED, 'ruleset = "empires"\n'])
def test_any_other_name_is_refused_with_its_cause_and_the_names_that_would_do(start, name, cause):
    with pytest.raises(ScenarioError, match=f'^battle_game: .*{cause} Use "skirmish", "tactics" or "warmachine"'):
        parse_scenario(f'{start}battle_game = "{name}"')


def test_a_change_in_play_is_vetted_too_but_a_journal_is_not():
    position = Position(battle_game="chess")

    with pytest.raises(ScenarioError, match="No game “chess”"):
        list(EMPIRES.reconfigure(position.state, position.state.scenario))
    assert host_title("chess") == "chess"


def test_a_form_offers_the_hosts_by_their_titles():
    titles = [(name, title()) for name, title in HOSTS]

    assert titles == [("skirmish", "Skirmish"), ("tactics", "Tactics"), ("warmachine", "War Machine")]
