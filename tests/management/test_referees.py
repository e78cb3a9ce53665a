import pytest

from campaign.management.commands import campaign as campaign_command
from campaign.management.commands import person as person_command
from campaign.turns.referee_events.timing import TurnForced
from campaign.turns.referee_events.undoing import TurnRerun
from campaign.turns.selectors import current_opening
from tests.management.test_commands import run
from tests.playing import journalled, start
from tests.visiting import person


@pytest.fixture
def campaign(db, toy, monkeypatch):
    for module in campaign_command, person_command:
        monkeypatch.setattr(module, "prepare_database", lambda: None)
    return start()


def test_resolving_and_playing_again_are_the_chief_referees_acts(campaign):
    run("campaign resolve trial")
    run("campaign annul trial --reason Mistake")
    run("campaign resolve trial")

    assert current_opening(campaign).turn == 2
    for act in TurnForced, TurnRerun:
        assert [event.author for event in journalled(campaign, act)] == [campaign.referee_id]


def test_a_person_is_shown_with_the_campaigns_that_they_help_to_referee(campaign):
    campaign.co_referees.add(person("Red"))

    assert "trial (Red), trial (co-referee)" in run("person show red@example.org")
