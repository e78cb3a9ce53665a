"""Two installations in one test, a campaign with some of everything, and archives that were tampered with."""

import hashlib
import json
import zipfile
from contextlib import contextmanager
from datetime import datetime

from django.apps import apps
from django.db import transaction

from campaign.archive.exporting import export_campaigns
from campaign.archive.importing import import_archive
from campaign.journal.chain import link
from campaign.mail.inbound.door import receive
from campaign.referee import looks, offers, seating, undoing
from campaign.turns.threads import mark_read, messages_of, say
from tests.mail.post import BLUE, RED, STRANGER, answer, only, reply, work
from tests.playing import resolve, send, start
from tests.refereeing import warrant
from tests.visiting import person

JOURNAL = "campaigns/1/journal.jsonl"


@contextmanager
def elsewhere():
    """Another installation: nothing that is done inside is left here."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def exported(campaign, folder):
    export_campaigns([campaign.id], path := folder / f"{campaign.slug}.zip")
    return path


def imported(path, **options):
    [campaign] = import_archive(path, **options).campaigns
    return campaign


def eventful():
    """At turn 3, after an annulment and a handover, with mail that is read, held and unread. Returns the reports."""
    campaign = start("Red", "Blue", "Green", bots=1, rounds=9)
    mails = work()
    answer(only(mails, RED, "report"), "BID 2\nSAY TO Blue, Green: Café au lait?")
    send(campaign, "Blue", "SAY TO Red: No.\nSAY ANONYMOUSLY: Hark.")
    red, blue = campaign.seats.all()[:2]
    mark_read(seat=blue, until=messages_of(blue, thread="S1-S3").messages[0].id)
    say(seat=red, to=["S2"], text="As you like.", key="once")
    resolve(campaign, force=True)
    send(campaign, "Blue", "BID 1\nREADY")
    resolve(campaign, force=True)
    work()
    undoing.annul(warrant(campaign))
    undoing.rerun(warrant(campaign))
    seating.hand_over(warrant(campaign), seat="S3", to=person("Heir"), keeps_sheet=False)
    offers.offer_seat(warrant(campaign), seat="S4", address="guest@example.org", keeps_sheet=True)
    looks.set_blind(warrant(campaign), "all")
    looks.look(warrant(campaign))
    mails = work()
    reports = {address: only(mails, address, "report") for address in (RED, BLUE)}
    reports["question"] = only(answer(reports[BLUE], "BID 3", From=STRANGER), BLUE)
    receive(reply(reports[RED], "BID 1").as_bytes())
    campaign.refresh_from_db()
    return campaign, reports


def row_counts():
    return {model.__name__: model._base_manager.count() for model in apps.get_models(include_auto_created=True)}


def contents(path):
    with zipfile.ZipFile(path) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def save(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)


def records_in(path, member):
    return [json.loads(line) for line in contents(path)[member].splitlines()]


@contextmanager
def editing(path, member, *, manifest_too=True):
    """Yields the member's records, to be changed in place."""
    members, found = contents(path), records_in(path, member)
    yield found
    members[member] = "".join(json.dumps(record) + "\n" for record in found).encode()
    if manifest_too:
        manifest = json.loads(members["manifest.json"])
        manifest["members"][member] = {"records": len(found), "sha256": hashlib.sha256(members[member]).hexdigest()}
        members["manifest.json"] = json.dumps(manifest)
    save(path, members)


@contextmanager
def forging(path):
    """Yields the journal's events, and afterwards makes the whole chain good."""
    with editing(path, "campaigns/1/campaign.jsonl") as [campaign]:
        head = campaign["nonce"]
        events = records_in(path, JOURNAL)
        yield events
        for event in events:
            at = datetime.fromisoformat(event["at"])
            event["hash"] = head = link(head, event["sequence"], at, event["tag"], event["version"], event["text"])
        campaign.update(head=head, events=len(events))
    with editing(path, JOURNAL) as found:
        found[:] = events
