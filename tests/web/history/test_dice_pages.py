import hashlib
import json
import re
from datetime import timedelta

import pytest

from campaign.journal.models import Entry
from campaign.roster.models import Campaign
from tests.playing import Clock, drop_triggers
from tests.visiting import client_of

DICE = "/c/trial/dice/"


def tamper(change):
    drop_triggers()
    entry = Entry.objects.filter(tag="kernel.rolled").order_by("sequence").last()
    roll = json.loads(entry.text)
    Entry.objects.filter(id=entry.id).update(text=json.dumps(roll | change(roll)))


def test_before_the_end_there_is_the_commitment_and_nothing_else(running):
    page = client_of("referee").get(DICE).text

    assert hashlib.sha256(running.secret).hexdigest() in page
    assert not any(hidden in page for hidden in (running.secret_hex, "toy.luck"))
    assert not re.search(r"\bD6\b", page)  # a CSRF token may hold those two characters
    Campaign.objects.update(has_spectators=True)
    assert client_of("Stranger").get(DICE).status_code == 404


def test_after_it_every_roll_is_checked_listed_and_can_be_downloaded(finished):
    red = client_of("Red")
    page = red.get(DICE).text

    assert finished.secret_hex in page
    assert "The secret matches the fingerprint given at the start." in page
    assert "All 6 rolls were worked out again" in page
    listed = red.get(DICE, {"turn": 2, "rule": "toy.luck"}).context["rolls"]
    assert [(each.roll.step, each.roll.subject) for each in listed] == [("round 2", "S1"), ("round 2", "S2")]
    assert "No such roll" in red.get(DICE, {"turn": "\0", "rule": "none", "page": "-1"}).text
    lines = red.get(f"{DICE}rolls.jsonl").text.splitlines()
    assert [json.loads(line)["subject"] for line in lines] == ["S1", "S2"] * 3


@pytest.mark.parametrize(
    "change",
    [lambda roll: {"faces": [roll["faces"][0] % 6 + 1]}, lambda roll: {"nth": 2}, lambda roll: {"sides": 0}],
    ids=["another face", "rolled again", "no die"],
)
def test_a_tampered_roll_is_flagged(finished, change):
    tamper(change)

    answer = client_of("Red").get(DICE, {"false": 1})

    assert "1 roll is not what the secret gives." in answer.text
    assert "are true" not in answer.text
    assert [(each.turn, each.roll.subject) for each in answer.context["rolls"]] == [(3, "S2")]


def test_an_unreadable_roll_is_owned_up_to(finished):
    tamper(lambda roll: {"faces": "six"})

    page = client_of("Red").get(DICE).text

    assert "The record is damaged" in page
    assert "are true" not in page


def test_a_swapped_secret_is_flagged(finished):
    Campaign.objects.update(secret_hex="ab" * 32)

    assert "The secret does not match the fingerprint given at the start." in client_of("Red").get(DICE).text


def test_the_rolls_are_not_worked_out_for_each_visit_but_again_in_time(finished, monkeypatch):
    clock, red = Clock(monkeypatch), client_of("Red")
    red.get(DICE)
    tamper(lambda roll: {"nth": 2})

    assert red.get(DICE, {"turn": 2}).context["false_count"] == 0
    clock.run(timedelta(hours=1))
    assert red.get(DICE).context["false_count"] == 1


def test_a_damaged_record_is_not_handed_out_as_whole(finished):
    tamper(lambda roll: {"faces": "six"})

    assert "The record is damaged" in client_of("Red").get(f"{DICE}rolls.jsonl", follow=True).text
