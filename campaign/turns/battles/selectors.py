"""Reading the links between campaigns and their battles."""

from collections.abc import Sequence

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from campaign.roster.models import Campaign, Seat
from campaign.roster.services import lock_campaign
from campaign.turns.models import Link, Opening
from rules.kernel.engagements import Engagement
from rules.kernel.game import Game


def engagements_in(campaign: Campaign, game: Game) -> Sequence[Engagement]:
    """A battle has no battles of its own."""
    return game.ruleset.engagements(game.state) if game.step.window and not campaign.parent_id else ()


def players_in(parent: Campaign, engagement: Engagement) -> set[str]:
    """Its sides that a person plays. With none, no game is opened for it."""
    sides = parent.seats.filter(code__in=[side.seat for side in engagement.sides], has_caretaker=False)
    return set(sides.exclude(holder=None).values_list("code", flat=True))


def has_open_battles(opening: Opening) -> bool:
    return opening.is_window and opening.links.filter(state=Link.State.OPEN).exists()


def is_fighting(seat: Seat) -> bool:
    return any(seat.code in link.sides for link in open_links(seat.campaign_id))


def links_of(parent: Campaign) -> QuerySet[Link]:
    """The oldest first. They are for referees: a player may know only of `battles_of` their seat."""
    return Link.objects.filter(opening__campaign=parent).select_related("child", "opening")


def open_links(parent_id: int) -> QuerySet[Link]:
    # Not a join, which would start from all the campaign's openings. The order is that of the index of open links.
    is_ours = Exists(Opening.objects.filter(id=OuterRef("opening_id"), campaign=parent_id))
    return Link.objects.filter(is_ours, state=Link.State.OPEN).order_by("opening_id", "id")


def link_of(child: Campaign) -> Link | None:
    """None, without a query, for a campaign that is no battle."""
    return Link.objects.select_related("opening__campaign", "child").get(child=child) if child.parent_id else None


def battles_of(seat: Seat, opening: Opening | None = None) -> list[tuple[Link, Seat]]:
    """The games in which a parent's seat fights or fought, each with its seat there.

    A game that ended before a handover stays its former player's: compare the holders before offering a link.
    """
    links = links_of(seat.campaign) if opening is None else links_of(seat.campaign).filter(opening=opening)
    own = [(link, link.child) for link in links if link.child and seat.code in link.sides]
    return [(link, child.seats.get(code=link.sides[seat.code])) for link, child in own]


def lock_seats_in_battles(seat: Seat) -> list[tuple[Opening, Seat]]:
    """A parent's seat in each child that is still being played, with its open turn. The caller holds the parent."""
    found = []
    for link in open_links(seat.campaign_id):
        if link.child_id and seat.code in link.sides:
            child = lock_campaign(link.child_id)
            if opening := child.openings.filter(is_open=True).first():
                found.append((opening, child.seats.get(code=link.sides[seat.code])))
    return found


def links_to_tend(parent_id: int | None = None) -> QuerySet[Link]:
    """Those whose game has ended or never began, or whose window has another deadline."""
    has_moved = ~Q(closes_at=F("opening__deadline")) & ~Q(opening__campaign__state=Campaign.State.PAUSED)
    has_news = Q(child=None) | Q(child__state=Campaign.State.FINISHED) | has_moved
    links = Link.objects.filter(state=Link.State.OPEN).order_by() if parent_id is None else open_links(parent_id)
    return links.filter(has_news)


def parents_to_tend() -> list[int]:
    return list(dict.fromkeys(links_to_tend().values_list("opening__campaign", flat=True)))
