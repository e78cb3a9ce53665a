import pytest

from campaign.journal import reading
from campaign.journal.chain import append, open_stream
from rules.kernel.events import Codec, Verdict


@pytest.mark.parametrize("count", [0, 2, 3, 7, 9])
def test_pages_join_without_a_gap_or_a_repeat(db, monkeypatch, count):
    monkeypatch.setattr(reading, "PAGE", 3)
    events = [Verdict(order=f"BID {n}", outcome="done", reason="", rule="") for n in range(count)]
    append((stream := open_stream()).id, events)

    assert list(reading.events_in_pages(reading.entries(stream.id), Codec([]))) == events
