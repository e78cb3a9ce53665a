"""The referee's own post: stories and answers to the players, and what they have written to the referee."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q
from django.utils.translation import gettext as _

from campaign.journal.reading import entries_tagged, records_of
from campaign.referee.acts import Impossible, Warrant, acting
from campaign.referee.looks import sees_secrets
from campaign.roster.models import Campaign, Person
from campaign.turns.events import SERVICE_CODEC, MessageSent
from campaign.turns.messages import ALL, MAX_TEXT, REFEREE, plain
from campaign.turns.post.filing import file_messages
from campaign.turns.referee_events.fixing import StoryTold
from rules.kernel.events import tag_of

MAX_TITLE = 120  # characters
PAGE = 20


@dataclass(frozen=True)
class Letter:
    """From a seat to the referee, or the other way."""

    at: datetime
    sender: str  # a seat's code, or REFEREE
    to: tuple[str, ...]  # of a story: seats' codes, or ALL
    title: str
    text: str


def tell_story(warrant: Warrant, *, to: Sequence[str], text: str, title: str = "") -> None:
    """`to` is seats' codes, or ALL. No seat learns who else was written to."""
    with acting(warrant, needs_reason=False) as act:
        seats = list(act.campaign.seats.values_list("code", flat=True))
        title, text = plain(" ".join(title.split())), "\n".join(map(plain, text.splitlines())).strip()
        if not to:
            raise Impossible(_("This message does not say who it is for."), "to")
        for name in (name for name in to if name not in (ALL, *seats)):
            cause = _("There is no player “%(name)s”, so this message went to nobody.")
            raise Impossible(cause % {"name": plain(name[:60])}, "to")
        if not text:
            raise Impossible(_("This message is empty."), "text")
        if len(text) > MAX_TEXT:
            cause = _("A message has at most %(most)s characters, so this one went to nobody.")
            raise Impossible(cause % {"most": MAX_TEXT}, "text")
        if len(title) > MAX_TITLE:
            raise Impossible(_("A title has at most %(most)s characters.") % {"most": MAX_TITLE}, "title")
        readers = tuple(code for code in seats if ALL in to or code in to)
        act.record(StoryTold, to=readers, to_all=ALL in to, title=title, text=text)
        file_messages(act.campaign)


def referee_post(person: Person, campaign: Campaign, page: int = 0) -> tuple[list[Letter], bool]:
    """The newest first, and whether there are older ones."""
    stories = Q(tag=tag_of(StoryTold))
    if not sees_secrets(person, campaign):
        # Another referee may have told a seat its secrets.
        stories &= Q(text__contains=f'"author":"{person.id}"') | Q(text__contains='"to_all":true')
    found = entries_tagged(campaign.stream_id, [tag_of(StoryTold), tag_of(MessageSent)])
    found = found.filter(stories | Q(tag=tag_of(MessageSent), text__contains='"to_referee":true'))
    wanted = list(found.order_by("-sequence").values_list("sequence", flat=True)[page * PAGE : (page + 1) * PAGE + 1])
    letters = []
    for _sequence, at, event in records_of(found.filter(sequence__in=wanted[:PAGE]), SERVICE_CODEC):
        if isinstance(event, StoryTold):
            letters.append(Letter(at, REFEREE, (ALL,) if event.to_all else event.to, event.title, event.text))
        elif isinstance(event, MessageSent):
            letters.append(Letter(at, event.sender, (), "", event.text))
    return letters[::-1], len(wanted) > PAGE
