"""What the audit is told of the database is what the database holds."""

import pytest

from campaign.journal.chain import append
from campaign.journal.models import Entry
from campaign.management.drill.inside import journal_of
from campaign.turns.events import TurnResolved
from campaign.turns.selectors import current_opening
from tests.playing import TURN, drop_triggers, resolve, send, start

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("toy")]


def test_a_turn_is_read_with_its_sheets_verdicts_and_resolution():
    campaign = start()
    send(campaign, "Red", "BID 1")
    send(campaign, "Red", "BID 2")
    resolve(campaign, force=True)
    journal = journal_of(campaign)
    played, open_turn = journal.turns
    assert (played.sheets, played.judged, played.is_forced) == ({"S1": [["BID 1"], ["BID 2"]]}, ["BID 2"], True)
    assert (len(played.resolutions), open_turn.resolutions, journal.faults) == (1, [], [])
    [(since, deadline)] = played.deadlines
    assert deadline - since == pytest.approx(TURN.total_seconds(), abs=60)


def test_a_second_resolution_shows():
    campaign = start()
    first = current_opening(campaign)
    resolve(campaign, force=True)
    append(campaign.stream_id, [TurnResolved(opening=first.id, by="schedule")])
    assert len(journal_of(campaign).turns[0].resolutions) == 2


def test_an_event_that_has_gone_shows():
    campaign = start()
    send(campaign, "Red", "BID 1")
    send(campaign, "Red", "BID 2")
    drop_triggers()
    Entry.objects.filter(tag="service.sheet_submitted").earliest("sequence").delete()
    assert journal_of(campaign).faults
