"""Every field of every model either travels in an archive, or stays behind for a reason."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.db import models
from django.utils import timezone
from msgspec import inspect

from campaign.archive.format import records
from campaign.archive.people import NAMING_FIELDS
from campaign.mail.models import IncomingMail, MailedOrders, OutgoingMail, Question, Reminder
from campaign.roster.models import Address, Campaign, Person, Seat
from campaign.turns.events import SERVICE_EVENTS
from campaign.turns.models import Opening
from campaign.turns.selectors import current_opening
from tests.archive.moving import elsewhere, eventful, exported, imported
from tests.hosting import ROOT
from tests.playing import start
from tests.visiting import person

# The fields that come back the same. To add one, change the format: see docs/archives.md.
TRAVEL = {
    "journal.Stream": "nonce length head",
    "journal.Entry": "stream sequence at tag version text hash",
    "roster.Person": "id language zone takes_html messages takes_reminders takes_digest",
    "roster.Address": "person email key is_main bounced_at bounce_cause",
    "roster.Campaign": "slug title has_spectators ruleset referee blind stream secret_hex is_seeded schedule grace "
    "early_close reminder extra_time review_time most_missed holidays paused_at state",
    "roster.Campaign_co_referees": "campaign person",
    "roster.Seat": "campaign code name holder has_caretaker missed_turns first_turn handed_over_in handed_over_at",
    "roster.Latecomer": "campaign name holder site author reason sequence",
    "turns.Opening": "id campaign turn kind sequence step_kind first_awaits awaits needs_referee opened_at deadline "
    "due_at is_open review_ends_at step_name annulled_at first_sequence locked replaces answer_time remind_at "
    "reminded given_time caught_late",
    "turns.Resolution": "opening at",
    "turns.KeptReceipt": "id seat opening at via text",
    "post.Thread": "seat name read_until",
    "mail.OutgoingMail": "kind opening seat takes_ruling person to token message_id in_reply_to created_at is_answer "
    "subscription gist repeats subject text html picture status attempts next_attempt_at last_error sent_at "
    "provider_id",
    "mail.IncomingMail": "fingerprint raw received_at campaign answers route status read_at",
    "mail.Question": "asked_in about lines is_unclosed_message is_for_next_turn confirmed_at",
    "mail.MailedOrders": "receipt came_in answered_in is_released",
    "mail.Reminder": "opening seat deadline",
    "referee.Look": "opening person",
    "referee.Offer": "campaign role seat keeps_sheet name site author reason email made_at state",
}
# Their other fields, but for ids that the database counts.
OTHERWISE = {
    "rights never travel": {"roster.Person": "is_operator may_host"},
    "an operator's, and no campaign shows it": {"roster.Person": "name"},
    "a credential of the site": {
        "roster.Person": "calendar_resets",
        "referee.Offer": "token_hash",
        "mail.OutgoingMail": "delivery_key",
    },
    "against repeats of a request, whose session or token stays": {"turns.KeptReceipt": "key digest"},
    "a new id, which nothing else names": {"roster.Latecomer": "id", "referee.Offer": "id"},
    "made from the journal": {"post.Thread": "cabinet last last_received", "roster.Campaign": "parent"},
    "travels, and the import works it out anew: see test_archives.py": {
        "roster.Campaign": "hold_cause former_ids",
        "mail.OutgoingMail": "key",
    },
}
STAY = {
    "a cache, made from the journal": "journal.Annulment journal.Snapshot journal.FigureTally turns.Sheet "
    "post.Cabinet post.Copy turns.Link",
    "set to the journal's head": "mail.Bookmark",
    "a credential of the site": "api.Token roster.Session roster.SignInLink roster.AddressRequest",
    "against repeats of a request, whose session or token stays": "referee.DoneAct",
    "the installation's, or a person's": "turns.Uptime imap.Mailbox roster.Tally mail.PlainMail mail.Digest",
    "from before the start: the journal has the scenario and the seats": "lobby.Plan lobby.Guest lobby.Sketch",
}
# What stands for a row in any database.
NATURAL = {
    "Stream": "nonce",
    "Campaign": "slug",
    "Seat": "code",
    "KeptReceipt": "id",
    "OutgoingMail": "message_id",
    "IncomingMail": "fingerprint",
}
# Of the models that stay. A field that joins one may be a record of the campaign.
CACHE_FIELDS = {
    "journal.Annulment": "stream sequence back_to",
    "journal.Snapshot": "stream sequence packed",
    "journal.FigureTally": "stream sequence figures",
    "turns.Sheet": "opening seat lines is_ready revision ordered_at",
    "turns.Link": "opening name terms child length closes_at state outcome cause",
    "post.Cabinet": "campaign filed_until",
    "post.Copy": "id seat thread sequence turn key",
    "mail.Bookmark": "campaign sequence",
}


def all_models():
    return {model._meta.label: model for model in apps.get_models(include_auto_created=True)}


def own_fields(model):
    return {field.name for field in model._meta.concrete_fields if not isinstance(field, models.AutoField)}


def test_every_model_and_field_has_been_decided():
    assert set(all_models()) == set(TRAVEL) | set(" ".join(STAY.values()).split())
    for label, names in (TRAVEL | CACHE_FIELDS).items():
        others = " ".join(by_model.get(label, "") for by_model in OTHERWISE.values())
        assert own_fields(all_models()[label]) == {*names.split(), *others.split()}, label


def test_every_id_in_an_event_is_an_openings_or_is_known_as_a_persons():
    def ids_in(kind, name=""):
        if isinstance(kind, inspect.UUIDType):
            yield name
        for field in getattr(kind, "fields", ()):
            yield from ids_in(field.type, field.name)
        for inner in getattr(kind, "types", ()):
            yield from ids_in(inner, name)
        for inner in filter(None, (getattr(kind, part, None) for part in ("item_type", "key_type", "value_type"))):
            yield from ids_in(inner, f"{name}[]")

    assert {name for event in SERVICE_EVENTS for name in ids_in(inspect.type_info(event))} == {
        "opening",
        "offered_in",
        *NAMING_FIELDS,
    }


def with_every_field_set(campaign):
    """Play would not leave them all so at once."""
    now, hour, opening, red = timezone.now(), timedelta(hours=1), current_opening(campaign), campaign.seats.first()
    Person.objects.filter(id=red.holder_id).update(
        language="fr", zone="Europe/Paris", takes_html=False, messages="daily", takes_reminders=False, takes_digest=True
    )
    red.holder.addresses.create(email="Old@example.org", key="old@example.org", bounced_at=now, bounce_cause="Full.")
    Campaign.objects.update(title="The Trial", has_spectators=True, grace=hour, early_close=True, reminder=hour)
    Campaign.objects.update(review_time=hour, holidays=[["2031-12-24", "2031-12-26"]], state="paused", paused_at=now)
    campaign.co_referees.add(person("Helper"))
    Seat.objects.filter(id=red.id).update(has_caretaker=True, missed_turns=2)
    Seat.objects.filter(code="S4").update(first_turn=0)
    campaign.latecomers.create(
        name="Late", holder=person("Late"), site="0101", author=red.holder_id, reason="So.", sequence=3
    )
    Address.objects.filter(bounced_at=None).update(is_main=True)
    campaign.offers.update(site="0202", state="declined")
    Opening.objects.filter(id=opening.id).update(
        step_kind="bids", needs_referee=True, review_ends_at=now, remind_at=now
    )
    Opening.objects.filter(id=opening.id).update(answer_time=hour, given_time=["S1"], caught_late=["S2"])
    Reminder.objects.create(opening=opening, seat=red, deadline=now)
    first, second = OutgoingMail.objects.order_by("id")[:2]
    OutgoingMail.objects.filter(id=second.id).update(
        takes_ruling=True, subscription="reminders", gist=[{"text": "Hark."}], repeats=first, last_error="Slow."
    )
    OutgoingMail.objects.filter(id=second.id).update(provider_id="p-1")
    IncomingMail.objects.filter(status="read").update(raw=bytes(range(256)))
    Question.objects.update(is_unclosed_message=True, is_for_next_turn=True, confirmed_at=now)
    MailedOrders.objects.update(is_released=True)


def travelling(label):
    model, columns = all_models()[label], []
    for field in map(model._meta.get_field, TRAVEL[label].split()):
        natural = field.is_relation and NATURAL.get(field.related_model.__name__)
        columns.append(f"{field.name}__{natural}" if natural else field.name)
    return sorted(model._base_manager.values_list(*columns), key=repr)


@pytest.mark.django_db
def test_all_that_travels_comes_back_the_same(toy, tmp_path):
    with elsewhere():
        campaign, _reports = eventful()
        with_every_field_set(campaign)
        before, path = {label: travelling(label) for label in TRAVEL}, exported(campaign, tmp_path)
    # A field that was left at its default could be lost unseen.
    for label, rows in before.items():
        for place, field in enumerate(map(all_models()[label]._meta.get_field, TRAVEL[label].split())):
            assert any(row[place] != field.get_default() for row in rows), f"No {label} has its {field.name} set."

    start("Ann", "Bob", slug="first")  # so that no row has the id that it had
    Address.objects.filter(key="referee@example.org").update(key="host@example.org", email="host@example.org")
    ours = {label: travelling(label) for label in TRAVEL}
    imported(path)
    for label in TRAVEL:
        assert travelling(label) == sorted([*before[label], *ours[label]], key=repr), label


@pytest.mark.parametrize("kind", [records.Person, *records.OF_A_CAMPAIGN], ids=lambda kind: kind.member)
def test_the_manual_gives_every_field_of_the_format(kind):
    def names_in(shape):
        for field in getattr(shape, "fields", ()):
            yield field.name
            yield from names_in(field.type)
        for inner in filter(None, [*getattr(shape, "types", ()), getattr(shape, "item_type", None)]):
            yield from names_in(inner)

    section = (ROOT / "docs/archives.md").read_text().split(f"### {kind.member}.jsonl")[1].split("###")[0]
    assert [name for name in names_in(inspect.type_info(kind)) if f"`{name}`" not in section] == []
