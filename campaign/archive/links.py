"""The links between a campaign and its battles: made from their journals, and checked against them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from uuid import UUID

import msgspec
from django.db import transaction

from campaign.journal.reading import entries_tagged, events_of
from campaign.roster.models import Campaign
from campaign.roster.services import lock_campaign
from campaign.turns.battles.closing import fields_after
from campaign.turns.battles.events import BattleBegan, BattleClosed, BattleOffered
from campaign.turns.battles.selectors import links_of
from campaign.turns.events import SERVICE_CODEC, CampaignFinished, CampaignStarted
from campaign.turns.models import Link
from rules.kernel.events import Event, tag_of

Key = tuple[UUID, str]  # the parent's opening, and the engagement's id


@dataclass
class _Battle:
    """As the parent's journal tells it."""

    offered: BattleOffered
    closings: list[BattleClosed] = field(default_factory=list)

    @property
    def fields(self) -> dict[str, object]:
        still_open: dict[str, object] = {"state": Link.State.OPEN, "outcome": None, "cause": ""}
        return fields_after(self.closings[-1]) if self.closings else still_open


def _events(campaign: Campaign, *kinds: type[Event]) -> list[Event]:
    return list(events_of(entries_tagged(campaign.stream_id, map(tag_of, kinds)), SERVICE_CODEC))


def _battles(parent: Campaign) -> dict[Key, _Battle]:
    battles = {}
    for event in () if parent.parent_id else _events(parent, BattleOffered, BattleClosed):
        if isinstance(event, BattleOffered):
            battles[event.opening, event.engagement.id] = _Battle(event)
        elif isinstance(event, BattleClosed):
            battles[event.offered_in, event.engagement].closings.append(event)
    return battles


def origin_of(campaign: Campaign) -> BattleBegan | None:
    return next((event for event in _events(campaign, BattleBegan) if isinstance(event, BattleBegan)), None)


def index_links(parent: Campaign, among: Iterable[Campaign]) -> None:
    """Its children are looked for `among` those. The caller holds its lock. Raises LookupError."""
    origins = {(began.offered_in, began.engagement.id): (each, began) for each in among if (began := origin_of(each))}
    openings, kept = {opening.id: opening for opening in parent.openings.filter(answer_time__isnull=False)}, []
    for (id, name), battle in _battles(parent).items():
        child, began = origins.get((id, name), (None, None))
        if child:
            Campaign.objects.filter(id=child.id).update(parent=parent)
        elif battle.offered.commitment:
            raise LookupError(f"The game of battle {name} of {parent} is missing.")
        terms = msgspec.to_builtins(battle.offered.engagement)
        fields = {**battle.fields, "terms": terms, "child": child, "length": began.length if began else 0}
        first = {**fields, "closes_at": openings[id].deadline}
        kept.append(Link.objects.update_or_create(fields, first, opening=openings[id], name=name)[0].id)
    Link.objects.filter(opening__campaign=parent).exclude(id__in=kept).delete()


@transaction.atomic
def link_faults(parent_id: int) -> list[str]:
    """Under the parent's lock, without which no link changes."""
    parent = lock_campaign(parent_id)
    battles, faults = _battles(parent), []
    for link in links_of(parent):
        battle = battles.pop((link.opening_id, link.name), None)
        found = _faults(parent, link, battle) if battle else ["the journal does not know of it."]
        faults += [f"Turn {link.opening.turn}, battle {link.name}: {fault}" for fault in found]
    return [*faults, *(f"Battle {name} is missing from the table of links." for _opening, name in battles)]


def _faults(parent: Campaign, link: Link, battle: _Battle) -> Iterator[str]:
    offered, child = battle.offered, link.child
    closed = battle.closings[-1] if battle.closings else None
    said = offered.engagement, battle.fields["state"], closed and closed.result, battle.fields["cause"]
    if (link.engagement, link.state, link.result, link.cause) != said or bool(child) != bool(offered.commitment):
        yield "the table of links disagrees with the journal."
    if child is None:
        return
    events, began = _events(child, CampaignStarted, BattleClosed, CampaignFinished), origin_of(child)
    pledged = [event.commitment for event in events if isinstance(event, CampaignStarted)]
    origin = began and (began.offered_in, began.engagement)
    if (origin, pledged, child.parent_id) != ((offered.opening, offered.engagement), [offered.commitment], parent.id):
        yield f"{child} is not the game that was opened for it."
    if [event for event in events if isinstance(event, BattleClosed)] != battle.closings:
        yield f"its result is not the one that {child} sent."
    # Not the host's `result` again: mending a rule must not make an old campaign unsound.
    ends = [event.winners for event in events if isinstance(event, CampaignFinished)]
    if closed and not ends:
        yield f"it is closed, but {child} has not ended."
    winner = closed.result.winner if closed and closed.result else None
    if winner is not None and any(ends) and list(link.sides.values())[winner] not in ends[-1]:
        yield f"its winner did not win in {child}."
    if not ends:
        here, there = (dict(each.seats.values_list("code", "holder")) for each in (parent, child))
        if any(here.get(ours) != there.get(theirs) for ours, theirs in link.sides.items()):
            yield f"{child} is not played by the players of its sides."
