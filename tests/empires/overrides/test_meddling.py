import pytest

from rules.empires.overrides.words import is_decreed
from rules.kernel.scenarios import parse_scenario
from tests.empires.overrides.meddling import play_with_meddling

SMALL = 'ruleset = "empires"\nrealms_min = 3\nmonths = 3\nmap = { columns = 13, rows = 9 }\n'


@pytest.mark.parametrize("options", ['battle_mode = "tabletop"', 'setup = "orders"'])
def test_random_overrides_among_turns_leave_no_fault_keep_the_fog_and_replay(options):
    journal = play_with_meddling(parse_scenario(SMALL + options), seed=1, turns=9, each_turn=12)

    assert len({type(event) for event in journal if is_decreed(event)}) >= 10
