"""Linked battles as pages show them, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaign.roster.models import Campaign, Seat
from campaign.turns.agenda import Standing, current_openings, standing_of_seat, wants_referee
from campaign.turns.battles.words import battle_name, cause_in_words, losses_in_words, verdict_in_words
from campaign.turns.models import Link, Opening, Sheet
from rules.kernel.hosts import host_title
from rules.kernel.languages import all_of


@dataclass(frozen=True)
class Battle:
    link: Link
    opening: Opening  # the child's current one
    seats: tuple[Seat, ...]  # the child's, the attacker first
    own: Seat | None = None  # the one of them that the page is for
    standing: Standing | None = None  # its standing

    @property
    def child(self) -> Campaign:
        return self.opening.campaign

    @property
    def name(self) -> str:
        names = {side.seat: seat.name for side, seat in zip(self.link.engagement.sides, self.seats, strict=True)}
        return battle_name(self.link.engagement, names)

    @property
    def game(self) -> str:
        return host_title(self.child.ruleset)

    @property
    def is_on(self) -> bool:
        return self.opening.is_open

    @property
    def is_running(self) -> bool:
        return self.is_on and self.child.state == Campaign.State.OPEN

    @property
    def wants_referee(self) -> bool:
        return wants_referee(self.opening)

    @property
    def awaited(self) -> str:
        return all_of(seat.name for seat in self.seats if seat.code in self.opening.awaits)

    @property
    def verdict(self) -> str:
        """For one that is over."""
        if self.link.state == Link.State.VOID:
            return _("This game is void.")
        result = self.link.result
        return verdict_in_words(result, self._names) if result else _("The battle is over")

    @property
    def sequel(self) -> str:
        """What went back to the campaign, or why nothing did."""
        if self.link.state == Link.State.VOID:
            return cause_in_words(self.link.cause)
        if result := self.link.result:
            return losses_in_words(result, self._names) + " " + _("That result has gone back to the campaign.")
        return _("Its result is on its way to the campaign.")

    @property
    def _names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)


def battles_from(links: QuerySet[Link]) -> list[Battle]:
    """The newest first. The caller sees to it that the visitor may know of them."""
    found = list(links.exclude(child=None).select_related("opening").order_by("-id"))
    if not found:
        return []
    children = links.values("child")
    openings = {each.campaign_id: each for each in current_openings(Campaign.objects.filter(id__in=children))}
    seats = defaultdict(list)
    for seat in Seat.objects.filter(campaign__in=children).order_by("code"):
        seats[seat.campaign_id].append(seat)
    return [Battle(link, openings[link.child_id], tuple(seats[link.child_id])) for link in found if link.child_id]


def own_battles(seats: Sequence[Seat], *, this_turn: bool) -> dict[int, list[Battle]]:
    """By the id of each of one person's seats: the games that they play or played for it."""
    if not seats:
        return {}
    held = Seat.objects.filter(holder=seats[0].holder_id)
    links = Link.objects.filter(opening__campaign__in={seat.campaign_id for seat in seats})
    links = links.filter(child__in=held.values("campaign"))
    battles = battles_from(links.filter(opening__is_open=True) if this_turn else links)
    playing = [battle.opening for battle in battles if battle.is_on]
    sheets = {sheet.seat_id: sheet for sheet in Sheet.objects.filter(opening__in=playing, seat__in=held)}

    found: dict[int, list[Battle]] = {seat.id: [] for seat in seats}
    for seat in seats:
        for battle in (each for each in battles if each.link.opening.campaign_id == seat.campaign_id):
            code = battle.link.sides.get(seat.code)
            for own in (each for each in battle.seats if (each.code, each.holder_id) == (code, seat.holder_id)):
                standing = standing_of_seat(own, battle.opening, sheets.get(own.id))
                found[seat.id].append(replace(battle, own=own, standing=standing))
    return found


def battles_now(seat: Seat, opening: Opening) -> list[Battle]:
    """Those of one seat in the open turn."""
    return own_battles([seat], this_turn=True)[seat.id] if opening.is_window else []


def battle_of(campaign: Campaign) -> Battle | None:
    """None, without a query, for a campaign that is no battle."""
    return battles_from(Link.objects.filter(child=campaign))[0] if campaign.parent_id else None
