"""What the records hold of a person who is being erased, beyond the rows that point at them."""

import os
from collections.abc import Collection, Iterator
from datetime import datetime
from email.parser import BytesHeaderParser
from importlib import import_module
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db.models import Model, Q, QuerySet

from campaign.archive.backup_files import private
from campaign.archive.redaction import Redactor, names_in
from campaign.lobby.models import Guest
from campaign.mail.inbound.headers import MAX_HEADERS, Headers
from campaign.mail.models import IncomingMail, OutgoingMail, PlainMail, Question
from campaign.mail.outbound.local import mailbox_path
from campaign.referee.models import Offer
from campaign.roster import limits
from campaign.roster.models import Address, AddressRequest, Campaign, Person, Session, SignInLink
from campaign.turns.events import CampaignStarted, SeatResigned
from campaign.turns.models import KeptReceipt
from campaign.turns.referee_events.seating import SeatAdded, SeatHandedOver
from campaign.turns.selectors import service_events_after

_BY_ADDRESS = Guest, Offer, SignInLink, AddressRequest
# Where other people's records may name them.
_MENTIONS: dict[type[Model], tuple[str, ...]] = {
    OutgoingMail: ("subject", "text", "html", "gist", "last_error", "in_reply_to"),
    PlainMail: ("subject", "text", "html"),
    Question: ("lines",),
    KeptReceipt: ("text",),
    Address: ("bounce_cause",),
    Offer: ("reason",),
}


def addresses_of(person: Person) -> set[str]:
    """With those that they have given up, but none that they only asked for, nor any that is now someone else's."""
    written_to = person.mails.exclude(kind=OutgoingMail.Kind.NOTICE).values_list("to", flat=True).distinct()
    keys = {*map(Address.key_of, written_to), *person.addresses.values_list("key", flat=True)}
    return keys - set(Address.objects.filter(key__in=keys).exclude(person=person).values_list("key", flat=True))


def is_on_record(address: str) -> bool:
    """For someone who was never registered: they were invited, or asked for, or they wrote."""
    is_filed = any(model.objects.filter(email__iexact=address).exists() for model in _BY_ADDRESS)
    return is_filed or bool(_what_they_wrote([Address.key_of(address)])[1])


def delete_receipts(person: Person, campaign: Campaign) -> None:
    """A receipt belongs to a seat, so only the journal can say which were theirs."""
    held: dict[str, datetime] = {}
    for _sequence, at, event in service_events_after(campaign, 0):
        if isinstance(event, CampaignStarted):
            holders = [(seated.seat, seated.holder) for seated in event.seats]
        elif isinstance(event, SeatHandedOver | SeatAdded):
            holders = [(event.seat, event.holder)]
        elif isinstance(event, SeatResigned) and not event.surrenders:
            holders = [(event.seat, None)]
        else:
            continue
        for code, holder in holders:
            if since := held.pop(code, None):
                KeptReceipt.objects.filter(seat__campaign=campaign, seat__code=code, at__range=(since, at)).delete()
            if holder and campaign.person_named(holder) == person.id:
                held[code] = at
    for code, since in held.items():
        KeptReceipt.objects.filter(seat__campaign=campaign, seat__code=code, at__gte=since).delete()


def wipe(person: Person, addresses: Collection[str]) -> Redactor:
    """Deletes their mail and all that is filed under their addresses, and strikes these out of everything else."""
    names, written = _what_they_wrote(addresses)
    redactor = Redactor(addresses, {*names, person.name} - {""})
    for start in range(0, len(written), 500):
        IncomingMail.objects.filter(id__in=written[start : start + 500]).only("id").delete()
    OutgoingMail.objects.filter(Q(person=person) | _any("to__iexact", addresses)).only("id").delete()
    PlainMail.objects.filter(_any("to__iexact", addresses)).delete()
    for model in _BY_ADDRESS:
        model.objects.filter(_any("email__iexact", addresses)).delete()
    limits.forget([f"{limit} {address}" for limit in ("sign-in for", "retry") for address in addresses])

    for mentioning, fields in _MENTIONS.items():
        for field in fields:
            _strike_out(mentioning._default_manager.all(), field, redactor)
    for id, raw in _raw_mail():
        if (left := redactor.mail(raw)) != raw:
            IncomingMail.objects.filter(id=id).update(raw=left)
    store = import_module(settings.SESSION_ENGINE).SessionStore()
    for key, packed in list(Session.objects.values_list("pk", "session_data")):  # a page's notice waits there
        if (data := store.decode(packed)) != (rest := redactor.value(data)):
            Session.objects.filter(pk=key).update(session_data=store.encode(rest))
    return redactor


def wipe_mailbox(addresses: Collection[str], redactor: Redactor) -> None:
    """The local mailbox, where mail goes until the site has a way out."""
    for path in [*mailbox_path().glob("new/*"), *mailbox_path().glob("cur/*")]:
        raw = path.read_bytes()
        if not set(Headers(raw).addresses("To")).isdisjoint(addresses):
            path.unlink()
        elif (left := redactor.mail(raw)) != raw:
            draft, was = Path(mailbox_path(), "tmp", path.name), path.stat()
            with private(draft) as out:
                out.write(left)
            os.utime(draft, ns=(was.st_atime_ns, was.st_mtime_ns))  # mail programs sort by it
            draft.replace(path)


def _what_they_wrote(addresses: Collection[str]) -> tuple[set[str], list[int]]:
    """The names that they signed with, and the mails."""
    senders, ids = set(), []
    for id, raw in _raw_mail():
        head = raw[:MAX_HEADERS]
        if any(each.encode() in head.lower() for each in addresses) and Headers(raw).sender in addresses:
            senders |= names_in(BytesHeaderParser().parsebytes(head).get_all("From", []))
            ids.append(id)
    return senders, ids


def _raw_mail() -> Iterator[tuple[int, bytes]]:
    last = 0
    while batch := list(IncomingMail.objects.filter(id__gt=last).order_by("id").values_list("id", "raw")[:50]):
        yield from ((id, bytes(raw)) for id, raw in batch)
        last = batch[-1][0]


def _strike_out(rows: QuerySet[Any], field: str, redactor: Redactor) -> None:
    for id in list(rows.filter(_any(f"{field}__icontains", redactor.spellings)).values_list("pk", flat=True)):
        row = rows.filter(pk=id)
        row.update(**{field: redactor.value(row.values_list(field, flat=True).get())})


def _any(lookup: str, values: Collection[str]) -> Q:
    return Q(*((lookup, value) for value in values), _connector=Q.OR) if values else Q(pk__in=[])
