import io
import re

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from campaign.archive.rebuild import rebuild_campaign
from campaign.archive.verify import verify_campaign
from campaign.journal.models import Annulment, Entry, FigureTally, Snapshot
from campaign.journal.snapshots import restore
from campaign.referee import latecomers, undoing
from campaign.roster.models import Tally
from campaign.turns.models import Sheet
from campaign.turns.post.models import Cabinet, Copy, Thread
from campaign.turns.selectors import ruleset_of
from tests.archive.moving import elsewhere, eventful
from tests.archive.test_archives import play_on
from tests.playing import drop_triggers, resolve, send, start
from tests.referee.test_any_history import History
from tests.refereeing import warrant
from tests.visiting import client_of, start_shipped
from tests.web.walking import crawl, text_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("toy")]
NEW_EACH_TIME = re.compile(
    r"<time .*</time>|[A-Za-z0-9_:.-]{22,}|name=.(nonce|key). value=\S+|'(ETag|Expires|Content-Length)': '[^']*'"
)


def caches(campaign):
    def rows(model, *names):
        return sorted(model._base_manager.values_list(*names), key=repr)

    ruleset = ruleset_of(campaign)
    return {
        "snapshots": {each.sequence: restore(each, ruleset, b"").state for each in Snapshot.objects.all()},
        "tallies": dict(rows(FigureTally, "sequence", "figures")),
        "annulments": rows(Annulment, "sequence", "back_to"),
        "sheets": rows(Sheet, "opening", "seat", "lines", "is_ready", "revision", "ordered_at"),
        "cabinet": [row for row in rows(Cabinet, "campaign", "filed_until") if row[1]],
        "threads": rows(Thread, "seat", "name", "last", "last_received"),
        "copies": rows(Copy, "id", "seat", "thread__name", "sequence", "turn"),
    }


def kept():
    """What the journal cannot give back."""
    marks = Thread.objects.filter(read_until__gt=0).values_list("seat", "name", "read_until")
    return set(marks), set(Copy._base_manager.exclude(key="").values_list("id", "key"))


def wipe():
    for cache in Snapshot, FigureTally, Annulment, Sheet, Cabinet:
        cache.objects.all().delete()


def corrupt():
    Snapshot.objects.update(packed=Snapshot.objects.earliest("sequence").packed)
    Snapshot.objects.create(stream=Snapshot.objects.first().stream, sequence=10**6, packed=b"rot")
    FigureTally.objects.update(figures={"S1": {"lies": 1}})
    Annulment.objects.update(back_to=1)
    Sheet.objects.update(lines=["BID 99"], revision=7)
    Cabinet.objects.update(filed_until=10**6)
    Thread.objects.update(last=F("last") + 50, last_received=999)
    Copy._base_manager.update(turn=77)
    if thread := Thread.objects.first():
        Thread.objects.create(cabinet=thread.cabinet, seat=thread.seat, name="S9", last=1, last_received=1)


@pytest.mark.parametrize("harm", [pytest.param(wipe, marks=pytest.mark.slow), corrupt])
def test_the_same_rows_and_the_same_play(harm):
    campaign, _reports = eventful()
    with elsewhere():
        expected = play_on(campaign)
    before, marks = caches(campaign), kept()
    assert all([*before.values(), *marks])

    harm()
    rebuild_campaign(campaign.id)
    assert caches(campaign) == before
    assert kept() == ((set(), set()) if harm is wipe else marks)
    assert verify_campaign(campaign.id).faults == []
    assert play_on(campaign) == expected


@pytest.mark.slow
def test_the_same_pages_with_a_latecomer_and_an_annulment():
    campaign = start_shipped()
    latecomers.add_seat(warrant(campaign), name="Late")
    send(campaign, "Red", 'NAME F1 "Quillon"\nSAY TO Blue: Hark.')
    for _turn in range(3):
        resolve(campaign, force=True)
    undoing.annul(warrant(campaign))
    undoing.rerun(warrant(campaign))
    assert campaign.seats.count() == 3
    visits = [
        (client, address)
        for client in map(client_of, ("Red", "referee"))
        for found in crawl(client, each_route=1).values()
        for address in found
        if address.startswith("/c/") and address != "/c/trial/referee/trial/"  # which draws new dice each time
    ]

    def pages():
        Tally.objects.all().delete()  # a rate limit must not answer in a page's place
        texts = ((address, text_of(client.get(address))) for client, address in visits)
        return [(address, line) for address, text in texts for line in NEW_EACH_TIME.sub("", text).splitlines()]

    before, rows = pages(), caches(campaign)
    assert len(visits) > 20
    corrupt()
    rebuild_campaign(campaign.id)
    assert pages() == before
    assert caches(campaign) == rows


@pytest.mark.slow
def test_after_any_history():
    history = History("tabletop", 5)
    for _move in range(40):
        history.move()
    before = caches(history.campaign)
    assert len(before["annulments"]) > 1
    wipe()
    rebuild_campaign(history.campaign.id)
    assert caches(history.campaign) == before


def test_a_damaged_journal_keeps_its_caches_and_stops_no_other(monkeypatch):
    monkeypatch.setattr("campaign.management.commands.campaign.prepare_database", lambda: None)
    damaged, sound = start(slug="damaged"), start(slug="sound")
    drop_triggers()
    Entry.objects.filter(stream=damaged.stream, sequence=2).update(text="{}")
    Snapshot.objects.update(packed=b"rot")
    with pytest.raises(CommandError, match=r"damaged was left as it is\. Event 2"):
        call_command("campaign", "rebuild", "--all", stdout=(out := io.StringIO()))
    assert out.getvalue().startswith("sound is rebuilt.")
    assert bytes(damaged.stream.snapshots.get().packed) == b"rot"
    assert verify_campaign(sound.id).faults == []
