"""A campaign's settings, journal, seats and turns: out to records, and back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from uuid import UUID

from campaign.archive.format import records
from campaign.archive.people import Arrivals, people_named
from campaign.archive.rows import Index, fields_of, insert, record_of
from campaign.journal.models import Entry, Stream
from campaign.journal.reading import entries
from campaign.lobby.models import new_secret
from campaign.mail.models import Reminder
from campaign.referee.models import Look, Offer
from campaign.roster.models import Campaign, Latecomer, Seat
from campaign.turns.models import Opening, Resolution
from campaign.turns.post.filing import file_messages
from campaign.turns.post.models import Copy, Thread

BATCH = 2**20  # characters of events that are stored at once


class Packing:
    """It notes whom its records name, so that the archive can hold those people and no others."""

    def __init__(self, campaign: Campaign, named: set[UUID]) -> None:
        self.campaign, self.named = campaign, named
        self.codes: dict[int | None, str] = dict(campaign.seats.values_list("id", "code"))

    def person(self, id: UUID | None) -> UUID | None:
        self.named.update([id] if id else [])
        return id

    def settings(self) -> Iterator[records.Campaign]:
        campaign, stream = self.campaign, self.campaign.stream
        yield record_of(
            records.Campaign,
            campaign,
            name=campaign.slug,
            nonce=stream.nonce,
            events=stream.length,
            head=stream.head,
            secret=campaign.secret_hex,
            referee=self.person(campaign.referee_id),
            co_referees=[self.person(person.id) for person in campaign.co_referees.order_by("id")],
        )

    def journal(self) -> Iterator[records.Event]:
        found = entries(self.campaign.stream_id).values(*records.Event.__struct_fields__)
        for fields in found.iterator(chunk_size=500):
            event = records.Event(**fields)
            self.named.update(map(self.campaign.person_named, people_named(event)))
            yield event

    def seats(self) -> Iterator[records.Seat]:
        for seat in self.campaign.seats.all():
            marks = Thread.objects.filter(seat=seat, read_until__gt=0).values_list("read_until", flat=True)
            yield record_of(records.Seat, seat, holder=self.person(seat.holder_id), read_until=sorted(marks))

    def latecomers(self) -> Iterator[records.Latecomer]:
        for each in self.campaign.latecomers.all():
            yield record_of(
                records.Latecomer, each, holder=self.person(each.holder_id), author=self.person(each.author)
            )

    def offers(self) -> Iterator[records.Offer]:
        for offer in self.campaign.offers.all():
            yield record_of(
                records.Offer, offer, seat=self.codes.get(offer.seat_id), author=self.person(offer.author_id)
            )

    def openings(self) -> Iterator[records.Opening]:
        ours = {"opening__campaign": self.campaign}
        resolved = dict(Resolution.objects.filter(**ours).values_list("opening", "at"))
        looks, reminders = defaultdict(list), defaultdict(list)
        for id, person in Look.objects.filter(**ours).order_by("id").values_list("opening", "person"):
            looks[id].append(self.person(person))
        for id, seat, at in Reminder.objects.filter(**ours).order_by("id").values_list("opening", "seat", "deadline"):
            reminders[id].append(records.Reminder(seat=self.codes[seat], deadline=at))
        for opening in self.campaign.openings.order_by("sequence").iterator(chunk_size=100):
            yield record_of(
                records.Opening,
                opening,
                resolved_at=resolved.get(opening.id),
                replaces=opening.replaces_id,
                reminders=reminders[opening.id],
                looks=looks[opening.id],
            )


class Unpacking:
    """Its methods are called in their order here, inside one transaction."""

    def __init__(self, record: records.Campaign, slug: str, arrivals: Arrivals) -> None:
        self._record, self._arrivals, self.people = record, arrivals, arrivals.people
        self.seat_of: Index[str, Seat] = Index("seat")
        self.opening_of: Index[UUID, UUID] = Index("opening")
        self._marks: dict[Seat, list[int]] = {}
        self.campaign = insert(
            Campaign,
            fields_of(record, but=("name", "nonce", "events", "head", "secret", "co_referees", "former_ids")),
            slug=slug,
            stream=Stream.objects.create(nonce=record.nonce, length=record.events, head=record.head),
            secret_hex=record.secret,
            referee=self.people[record.referee],
            holidays=[[first.isoformat(), last.isoformat()] for first, last in record.holidays],
        )
        # Two people there may be one person here.
        self.campaign.co_referees.set({self.people[id] for id in record.co_referees} - {self.campaign.referee})

    def journal(self, found: Iterable[records.Event]) -> None:
        named: set[UUID] = set()
        batch, size = [], 0
        for event in found:
            named.update(people_named(event))
            batch.append(Entry(stream_id=self.campaign.stream_id, **fields_of(event)))
            size += len(event.text) + 200
            if size > BATCH:
                Entry.objects.bulk_create(batch, batch_size=1000)
                batch, size = [], 0
        Entry.objects.bulk_create(batch, batch_size=1000)
        self.campaign.former_ids = self._arrivals.former_ids(named, self._record.former_ids)
        self.campaign.save(update_fields=["former_ids"])

    def seats(self, found: Iterable[records.Seat]) -> None:
        for record in found:
            fields, holder = fields_of(record, but=("read_until",)), self.people.optional(record.holder)
            self.seat_of[record.code] = seat = insert(Seat, fields, campaign=self.campaign, holder=holder)
            self._marks[seat] = record.read_until

    def latecomers(self, found: Iterable[records.Latecomer]) -> None:
        for record in found:
            holder, author = self.people.optional(record.holder), self._arrivals.id_here(record.author)
            insert(Latecomer, fields_of(record), campaign=self.campaign, holder=holder, author=author)

    def offers(self, found: Iterable[records.Offer]) -> None:
        """An offer's link signs its holder in, so no archive may choose it. No link leads to these."""
        for record in found:
            seat, author = self.seat_of.optional(record.seat), self.people[record.author]
            insert(Offer, fields_of(record), campaign=self.campaign, seat=seat, author=author, token_hash=new_secret())

    def openings(self, found: Iterable[records.Opening]) -> None:
        for record in found:
            for code in (*record.first_awaits, *record.awaits, *record.locked, *record.caught_late):
                self.seat_of[code]
            fields = fields_of(record, but=("resolved_at", "replaces", "reminders", "looks"))
            replaces = self.opening_of.optional(record.replaces)
            opening = insert(Opening, fields, campaign=self.campaign, replaces_id=replaces)
            self.opening_of[record.id] = opening.id
            if record.resolved_at:
                Resolution.objects.create(opening=opening, at=record.resolved_at)
            for reminder in record.reminders:
                Reminder.objects.create(opening=opening, seat=self.seat_of[reminder.seat], deadline=reminder.deadline)
            for person in dict.fromkeys(self.people[id] for id in record.looks):
                Look.objects.create(opening=opening, person=person)

    def read_marks(self) -> None:
        file_messages(self.campaign)
        for seat, marks in self._marks.items():
            for sequence in marks:
                read = Copy._base_manager.filter(seat=seat, sequence=sequence)  # a former holder's too
                Thread.objects.filter(id__in=read.values("thread")).update(read_until=sequence)

    def stop_the_clock(self, at: datetime) -> None:
        """An annulled turn's clock is stopped already, and only playing it again or unlocking it may end that."""
        campaign = self.campaign
        if campaign.state != Campaign.State.FINISHED and campaign.hold_cause != Campaign.Hold.ANNULLED:
            campaign.state, campaign.hold_cause, campaign.paused_at = (
                Campaign.State.PAUSED,
                "",
                campaign.paused_at or at,
            )
            campaign.save(update_fields=["state", "hold_cause", "paused_at"])
