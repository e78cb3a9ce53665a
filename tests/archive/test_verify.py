import json
import zlib

import pytest

from campaign.archive.verify import verify_campaign
from campaign.journal.chain import link
from campaign.journal.models import Entry, Snapshot, Stream
from campaign.turns.models import Sheet
from campaign.turns.selectors import current_opening, game_at, game_now, opening_of_turn
from campaign.turns.sheets import sheets_of
from tests.playing import drop_triggers, resolve, send, start


@pytest.fixture
def campaign(db, toy):
    campaign = start(bots=1)
    for bid in (2, 3):
        send(campaign, "Red", f"BID {bid}\nBEG\nSAY TO Blue: é “hello”")
        resolve(campaign, force=True)
    send(campaign, "Blue", "BID 4\nREADY")
    drop_triggers()
    return campaign


def faults(campaign):
    return "\n".join(verify_campaign(campaign.id).faults)


def edit(entry, **changes):
    Entry.objects.filter(id=entry.id).update(text=json.dumps(json.loads(entry.text) | changes))


def chain_again():
    stream = Stream.objects.get()
    head = stream.nonce
    for entry in stream.entries.order_by("sequence"):
        head = link(head, entry.sequence, entry.at, entry.tag, entry.version, entry.text)
        Entry.objects.filter(id=entry.id).update(hash=head)
    Stream.objects.update(head=head)


def test_an_untouched_campaign_verifies(campaign):
    found = verify_campaign(campaign.id)

    assert found.faults == []
    assert (found.turns, found.rolls, found.snapshots) == (3, 2 * 3, 3)


def test_an_altered_event_is_named(campaign):
    entry = Entry.objects.filter(tag="service.message_sent").first()
    edit(entry, text="goodbye")

    assert faults(campaign) == f"Event {entry.sequence} (service.message_sent) does not match its hash: it was altered."


def test_a_forged_roll_is_caught_even_under_a_fresh_chain(campaign):
    entry = Entry.objects.filter(tag="kernel.rolled").first()
    edit(entry, faces=[json.loads(entry.text)["faces"][0] % 6 + 1])
    chain_again()

    assert faults(campaign) == f"Event {entry.sequence}: the roll for toy.luck is not what the secret gives."


def test_a_true_roll_borrowed_from_another_turn_is_caught(campaign):
    rolls = Entry.objects.filter(tag="kernel.rolled").order_by("sequence")
    edit(rolls.last(), **json.loads(rolls.first().text))
    chain_again()

    assert "not the one that was due" in faults(campaign)


def test_a_swapped_secret_is_caught(campaign):
    campaign.secret_hex = "00" * 32
    campaign.save()

    assert "not the one that the campaign committed to" in faults(campaign)


def test_a_cut_tail_is_caught(campaign):
    Entry.objects.latest("sequence").delete()

    assert "its tail was cut" in faults(campaign)


def test_a_cut_turn_is_caught_even_if_the_length_is_made_to_match(campaign):
    Entry.objects.filter(sequence__gte=current_opening(campaign).sequence).delete()
    last = Entry.objects.latest("sequence")
    Stream.objects.update(length=last.sequence, head=last.hash)

    assert faults(campaign) == "Turn 3 was opened, but the journal does not say so."


def test_a_missing_event_is_caught(campaign):
    Entry.objects.filter(sequence=4).delete()

    assert "Events 4 to 4 are missing" in faults(campaign)


def test_an_unreadable_event_is_a_fault_not_a_crash(campaign):
    Entry.objects.filter(sequence=2).update(text="{")

    assert "The replay stops after event 1" in faults(campaign)


def test_a_wrong_snapshot_is_caught(campaign):
    game = game_at(current_opening(campaign))
    game.state.purses["S1"] += 1
    Snapshot.objects.filter(sequence=current_opening(campaign).sequence).update(packed=zlib.compress(game.snapshot()))

    assert faults(campaign) == "Turn 3: the snapshot differs from the replayed game."


def test_a_damaged_snapshot_is_reported_and_never_used(campaign):
    state = game_now(campaign).state
    Snapshot.objects.update(packed=b"noise")

    assert "Turn 3: the snapshot is damaged." in faults(campaign)
    assert game_now(campaign).state == state


@pytest.mark.parametrize("turn", [1, 3])
def test_a_wrong_sheet_cache_is_caught(campaign, turn):
    Sheet.objects.filter(opening__turn=turn, seat__name="Blue").update(lines=["BID 9"])

    assert faults(campaign) == f"Turn {turn}: the cached sheet of Blue differs from the journal."


def test_deleting_the_caches_loses_nothing(campaign):
    def everything():
        openings = [opening_of_turn(campaign, turn) for turn in (1, 2, 3)]
        sheets = [{code: (s.lines, s.is_ready, s.revision) for code, s in sheets_of(o).items()} for o in openings]
        return sheets, [game_at(opening).state for opening in openings]

    before = everything()
    Snapshot.objects.all().delete()
    Sheet.objects.all().delete()

    assert everything() == before
    send(campaign, "Red", "BID 1")
    resolve(campaign, force=True)
    assert game_now(campaign).state.purses["S2"] == 20 - 4
    assert faults(campaign) == ""


def test_saved_figures_are_checked_and_may_be_missing(campaign):
    Stream.objects.get().tallies.order_by("sequence").first().delete()
    assert faults(campaign) == ""

    Stream.objects.get().tallies.filter(sequence=current_opening(campaign).sequence).update(figures={"S1": {"gold": 9}})

    assert faults(campaign) == "Turn 3: the saved figures differ from the replayed game."
