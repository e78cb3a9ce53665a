"""What the referee may change of the campaign itself: its options, and its end."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.empires.events.calendar import CampaignCutShort, GameEnded, TimePassed
from rules.empires.events.options import OptionsAmended
from rules.empires.options import OPTIONS
from rules.empires.scenario import Scenario, vet
from rules.empires.seasons import leaders, scores
from rules.empires.state import State
from rules.empires.texts import _
from rules.kernel.events import EVERYONE, Event
from rules.kernel.scenarios import ScenarioError

_CHANGEABLE = {option.key for option in OPTIONS if option.changes_in_play}


def reconfigure(state: State, scenario: Scenario) -> Iterator[Event]:
    now, present = state.now, state.scenario
    for key in Scenario.__struct_fields__:
        if key not in _CHANGEABLE and getattr(scenario, key) != getattr(present, key):
            raise ScenarioError(key, _("This cannot change once the campaign has begun."))
    vet(scenario)
    is_last_month = now.stage in ("month", "battles") and now.month == present.months
    if is_last_month and now.year == present.years:
        raise ValueError(_("This month ends the campaign, so it is too late to change its options."))
    least = now.year + (is_last_month or now.stage in ("autumn", "midwinter", "spring"))
    if scenario.years < least:
        raise ScenarioError("years", _("The campaign can no longer end before year {year}.", year=least))
    yield OptionsAmended(scenario=scenario)


def end(state: State) -> Iterator[Event]:
    yield CampaignCutShort(audience=EVERYONE, scores=scores(state))
    yield GameEnded(audience=EVERYONE, winners=leaders(state))
    stage = "month" if state.now.stage == "battles" else state.now.stage
    yield TimePassed(audience=EVERYONE, now=replace(state.now, turn=state.now.turn + 1, stage=stage))
