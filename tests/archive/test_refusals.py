"""A bad archive is refused with its cause, and leaves nothing behind."""

import json
import random
import zipfile
from uuid import uuid4

import pytest
from django.utils import timezone

from campaign.archive import backup_files
from campaign.archive.format import reader
from campaign.archive.format.manifest import ArchiveError
from campaign.archive.format.reader import open_archive
from campaign.archive.importing import import_archive
from campaign.turns.selectors import current_opening
from tests.archive.moving import (
    JOURNAL,
    contents,
    editing,
    elsewhere,
    exported,
    forging,
    imported,
    row_counts,
    save,
)
from tests.mail.post import RED, answer, only, work
from tests.playing import resolve, start

pytestmark = pytest.mark.django_db
_made = []


@pytest.fixture
def path(toy, tmp_path):
    if not _made:
        with elsewhere():
            campaign = start()
            answer(only(work(), RED), "BID 2")
            resolve(campaign, force=True)
            _made.append(exported(campaign, tmp_path).read_bytes())
    (tmp_path / "trial.zip").write_bytes(_made[0])
    return tmp_path / "trial.zip"


def refusal(path, **options):
    before = row_counts()
    with pytest.raises(ArchiveError) as raised:
        import_archive(path, **options)
    assert row_counts() == before
    return str(raised.value)


def with_manifest(path, **changes):
    members = contents(path)
    save(path, members | {"manifest.json": json.dumps(json.loads(members["manifest.json"]) | changes)})


def test_the_tools_of_these_tests_leave_a_good_archive_good(path):
    with forging(path):
        with_manifest(path)
    assert current_opening(imported(path)).turn == 2


def test_what_is_no_archive(path):
    assert "No such file" in refusal(path.with_name("absent.zip"))
    assert "Is a directory" in refusal(path.parent)
    with_manifest(path, format="other")
    assert "another format" in refusal(path)
    with path.open("w+b") as file:
        backup_files.pack({}, timezone.now(), file)
    assert "use `vedette restore`" in refusal(path)
    save(path, {"manifest.json": "[" * 100_000})
    assert "not that of a Vedette archive" in refusal(path)
    save(path, {"letter.txt": "Hello."})
    assert "no manifest.json" in refusal(path)
    for text in "", "BID 2":
        path.write_text(text)
        assert "not a zip file" in refusal(path)


def test_cut_anywhere(path):
    whole = path.read_bytes()
    for length in 2, len(whole) // 2, len(whole) - 1:
        path.write_bytes(whole[:length])
        assert "cut short" in refusal(path)


def test_a_changed_byte_is_refused_or_changes_no_record(path):
    whole, members, rng, refused = path.read_bytes(), contents(path), random.Random(1), 0
    for place in [*rng.sample(range(len(whole)), 60), *range(len(whole) - 120, len(whole))]:
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 1 << rng.randrange(8)]) + whole[place + 1 :])
        try:
            with open_archive(path):
                assert contents(path) == members
        except ArchiveError:
            refused += 1
    assert refused > 60


def test_a_newer_version_says_so_whatever_else_it_holds(path):
    with_manifest(path, version=99, novelty=True)
    assert "newer Vedette: its format is version 99" in refusal(path)


def test_members_that_are_unknown_missing_or_repeated(path):
    members = contents(path)
    save(path, members | {"../evil.py": ""})
    assert "'../evil.py', which is no part" in refusal(path)
    save(path, {name: members[name] for name in members if name != JOURNAL})
    assert f"{JOURNAL} is missing" in refusal(path)
    save(path, members)
    with zipfile.ZipFile(path, "a") as zipped, pytest.warns(UserWarning, match="Duplicate"):
        zipped.writestr(JOURNAL, members[JOURNAL])
    assert "twice" in refusal(path)


def test_a_zip_bomb(path, monkeypatch):
    members = contents(path)
    save(path, members | {JOURNAL: bytes(30_000_000)})
    assert "would unpack to 30," in refusal(path)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_BZIP2) as zipped:
        zipped.writestr("manifest.json", members["manifest.json"])
    assert "another method" in refusal(path)
    save(path, members | {JOURNAL: bytes(1_000_001)})
    monkeypatch.setattr(reader, "LONGEST_LINE", 1_000_000)
    assert "longer than an archive allows" in refusal(path)


def test_a_member_that_differs_from_the_manifest(path):
    with editing(path, JOURNAL, manifest_too=False):
        pass  # only its spaces change
    assert "does not match its checksum" in refusal(path)
    with editing(path, JOURNAL, manifest_too=False) as events:
        events.pop()
    assert f"has {len(events)} records, and not {len(events) + 1}" in refusal(path)


def tagged(events, tag):
    return next(event for event in events if event["tag"] == tag)


def other_faces(events):
    roll = json.loads((event := tagged(events, "kernel.rolled"))["text"])
    event["text"] = json.dumps(roll | {"faces": [face % roll["sides"] + 1 for face in roll["faces"]]})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (other_faces, "does not match its hash"),
        (list.pop, "its tail was cut"),
        (lambda events: events.pop(2), "Events 3 to 3 are missing"),
        (lambda events: events.append(events[-1]), "refuses one of its records"),
    ],
)
def test_a_journal_altered_under_a_new_manifest(path, change, cause):
    with editing(path, JOURNAL) as events:
        change(events)
    assert cause in refusal(path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (other_faces, "is not what the secret gives"),
        (list.pop, "Turn 2 was opened, but the journal does not say so"),
        (lambda events: events[1].update(tag="toy.novelty"), "toy.novelty (version 1) is unknown"),
        (lambda events: events[1].update(version=9), "(version 9) is unknown"),
        (lambda events: events[1].update(text="{"), "does not verify"),
    ],
)
def test_a_journal_altered_under_a_new_chain(path, change, cause):
    with forging(path) as events:
        change(events)
    assert cause in refusal(path)


@pytest.mark.parametrize(
    ("member", "changes", "cause"),
    [
        ("campaign", {"ruleset": "chess"}, "No ruleset “chess” is installed"),
        ("campaign", {"secret": "0" * 64}, "not the one that the campaign committed to"),
        ("campaign", {"is_seeded": False}, "that kind of dice"),
        ("campaign", {"state": "finished"}, "at turn 2, and not over"),
        ("campaign", {"state": "asleep"}, "The state of one campaign is not valid"),
        ("campaign", {"title": "x" * 81}, "at most 80 characters"),
        ("campaign", {"name": "../up"}, "cannot name a campaign"),
        ("campaign", {"schedule": "often"}, "schedule cannot be read"),
        ("campaign", {"referee": str(uuid4())}, "but does not hold it"),
        ("campaign", {"paused_at": "2030-01-01T00:00:00"}, "timezone"),
        ("seats", {"holder": None}, "gives Red to someone else"),
        ("seats", {"name": "Pink"}, "not those of the journal"),
        ("openings", {"resolved_at": None}, "turns that have resolved"),
        ("openings", {"kind": "bots"}, "not of the kind"),
        ("openings", {"awaits": ["S9"]}, "the seat S9"),
        ("mail-in", {"answers": 999}, "the outgoing mail 999"),
        ("mail-out", {"gist": [{"text": 1}]}, "makes no sense"),
        ("receipts", {"text": "{"}, "makes no sense"),
        ("people", {"is_operator": True}, "unknown field `is_operator`"),
        ("people", {"addresses": [{"email": "a\n@b.c", "bounced_at": None, "bounce_cause": ""}]}, "not an email"),
    ],
)
def test_a_record_altered_under_a_new_manifest(path, member, changes, cause):
    with editing(path, "people.jsonl" if member == "people" else f"campaigns/1/{member}.jsonl") as found:
        found[0].update(changes)
    assert cause in refusal(path)


def test_a_record_cannot_reach_into_another_campaign(path):
    with editing(path, "campaigns/1/mail-out.jsonl") as found:
        found[0]["opening"] = str(current_opening(start(slug="ours")).id)
    assert "names the opening" in refusal(path)


def test_a_name_or_a_campaign_that_is_already_here(path):
    start()
    assert "--name" in refusal(path)
    assert imported(path, name="Moved").slug == "moved"
    assert "already here, as moved" in refusal(path, name="again")
