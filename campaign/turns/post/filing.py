"""Files the journal's messages under the seats that may read them."""

import hmac
from collections.abc import Collection, Iterable, Iterator

from django.db import transaction

from campaign.journal.reading import entries, records_of
from campaign.roster.models import Campaign
from campaign.roster.services import lock_campaign
from campaign.turns.events import SERVICE_CODEC, LetterPosted, MessageSent
from campaign.turns.messages import ALL, ANONYMOUSLY, REFEREE
from campaign.turns.post.models import Cabinet, Copy, Thread
from campaign.turns.referee_events.fixing import StoryTold
from rules.kernel.events import tag_of

Spoken = MessageSent | LetterPosted | StoryTold


def thread_name(seat: str, parties: Collection[str]) -> str:
    """The same from whichever party a message came. `parties` are seat codes, ALL, REFEREE or ANONYMOUSLY."""
    if ANONYMOUSLY in parties:
        return ANONYMOUSLY
    codes = [ALL] if ALL in parties else sorted(set(parties) - {seat, REFEREE}, key=lambda code: (len(code), code))
    return "-".join([*codes, REFEREE] if REFEREE in parties else codes) or seat


def recipients(event: MessageSent | LetterPosted) -> tuple[str, ...]:
    if isinstance(event, LetterPosted):
        return (ANONYMOUSLY,)
    return *((ALL,) if event.to_all else event.to), *((REFEREE,) if event.to_referee else ())


def open_cabinet(campaign_id: int) -> None:
    """Messages are filed as they are sent, so only a campaign that was imported or lost its cache has any waiting."""
    if not Cabinet.objects.filter(campaign_id=campaign_id).exists():
        with transaction.atomic():
            file_messages(lock_campaign(campaign_id))


def file_messages(campaign: Campaign) -> None:
    """Callers hold the campaign lock."""
    cabinet, _is_new = Cabinet.objects.get_or_create(campaign=campaign)
    found = entries(campaign.stream_id, after=cabinet.filed_until).filter(
        tag__in=[tag_of(MessageSent), tag_of(LetterPosted), tag_of(StoryTold)]
    )
    spoken = [
        (sequence, event) for sequence, _at, event in records_of(found, SERVICE_CODEC) if isinstance(event, Spoken)
    ]
    if spoken:
        Copy.objects.bulk_create(list(_copies(campaign, cabinet, spoken)), batch_size=1000)
        cabinet.filed_until = spoken[-1][0]
        cabinet.save()


def _copies(campaign: Campaign, cabinet: Cabinet, spoken: Iterable[tuple[int, Spoken]]) -> Iterator[Copy]:
    seats = dict(campaign.seats.values_list("code", "id"))
    turns = {}
    for sequence, event in spoken:
        if event.opening not in turns:
            turns[event.opening] = campaign.openings.values_list("turn", flat=True).get(id=event.opening)
        for code, name, is_own in _readers(event):
            marks = {"last": sequence} if is_own else {"last": sequence, "last_received": sequence}
            thread, _is_new = Thread.objects.update_or_create(marks, cabinet=cabinet, seat_id=seats[code], name=name)
            id = hmac.new(campaign.stream.nonce.encode(), f"message {sequence} {code}".encode(), "sha256")
            yield Copy(
                id=id.hexdigest()[:24], seat_id=seats[code], thread=thread, sequence=sequence, turn=turns[event.opening]
            )


def _readers(event: Spoken) -> list[tuple[str, str, bool]]:
    """Each seat that has a copy, the name of its thread, and whether it is the sender."""
    if isinstance(event, StoryTold):
        return [(code, REFEREE, False) for code in event.to]
    seats = {event.sender, *(event.to if isinstance(event, MessageSent) else ())}
    return [(code, thread_name(code, {event.sender, *recipients(event)}), code == event.sender) for code in seats]
