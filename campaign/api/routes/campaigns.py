from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import OuterRef, Subquery
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import Route, present
from campaign.api.inputs import PageQuery
from campaign.api.models import Token
from campaign.api.shapes.campaigns import Battle, BattleResult, Player, Status, Summary, SummaryPage
from campaign.api.tokens import campaigns_within, refereed_within, seats_within
from campaign.roster.models import Campaign
from campaign.turns.battles.selectors import link_of
from campaign.turns.models import Link, Opening
from campaign.turns.selectors import winners_at


@extend_schema(tags=["campaigns"])
class CampaignList(Route):
    @extend_schema("list_campaigns", [PageQuery], responses=SummaryPage, summary="Your campaigns, by slug")
    def get(self, request: Request) -> Response:
        asked = PageQuery.of(request)
        latest = Opening.objects.filter(campaign=OuterRef("id")).order_by("-sequence")[:1]
        found = campaigns_within(self.token).filter(slug__gt=asked.get("cursor", "")).order_by("slug")
        dated = found.annotate(turn=Subquery(latest.values("turn")), deadline=Subquery(latest.values("deadline")))
        campaigns = list(dated.select_related("parent")[: asked["limit"] + 1])
        children = _children(self.token, campaigns)
        refereed = set(refereed_within(self.token).values_list("id", flat=True))
        mine = defaultdict(list)
        for campaign_id, code in seats_within(self.token).values_list("campaign_id", "code"):
            mine[campaign_id].append(code)
        results = [
            Summary(
                slug=each.slug,
                title=each.name,
                ruleset=each.ruleset,
                state=each.state,
                turn=each.turn,
                deadline=None if each.state == Campaign.State.FINISHED else each.deadline,
                is_referee=each.id in refereed,
                my_seats=mine[each.id],
                parent=each.parent.slug if each.parent else None,
                children=children[each.id],
            )
            for each in campaigns[: asked["limit"]]
        ]
        return Response(SummaryPage(results, results[-1].slug if len(campaigns) > len(results) else None))


@extend_schema(tags=["campaigns"])
class CampaignStatus(Route):
    def find(self, **path: Any) -> None:
        self.campaign = get_object_or_404(campaigns_within(self.token), slug=path["slug"])

    @extend_schema("get_status", responses=Status, summary="The open turn and its deadline")
    def get(self, request: Request, slug: str) -> Response:
        campaign = self.campaign
        opening, game, _is_now = present(campaign)
        mine = list(seats_within(self.token).filter(campaign=campaign).values_list("code", flat=True))
        winners = winners_at(opening)
        status = Status(
            slug=campaign.slug,
            title=campaign.name,
            ruleset=campaign.ruleset,
            state=campaign.state if opening.is_open else Campaign.State.FINISHED.value,
            turn=opening.turn,
            deadline=opening.deadline if opening.is_open else None,
            is_referee=refereed_within(self.token).filter(id=campaign.id).exists(),
            my_seats=mine,
            parent=campaign.parent.slug if campaign.parent else None,
            children=_children(self.token, [campaign])[campaign.id],
            opening=opening.id,
            label=game.step.label,
            is_window=opening.is_window,
            early_close=campaign.early_close,
            seats=[
                Player(seat.code, seat.name, seat.is_bot, seat.code in opening.awaits if seat.code in mine else None)
                for seat in campaign.seats.all()
            ],
            winners=None if winners is None else list(winners),
            battle=_battle(link) if (link := link_of(campaign)) else None,
        )
        return Response(status)


def _children(token: Token, parents: Sequence[Campaign]) -> dict[int | None, list[str]]:
    children = defaultdict(list)
    for parent, slug in campaigns_within(token).filter(parent__in=parents).order_by("id").values_list("parent", "slug"):
        children[parent].append(slug)
    return children


def _battle(link: Link) -> Battle:
    codes, result = list(link.sides.values()), None
    if end := link.result:
        winner = None if end.winner is None else codes[end.winner]
        result = BattleResult(winner, end.scale, dict(zip(codes, end.losses, strict=True)), end.is_conceded)
    return Battle(
        parent_turn=link.opening.turn,
        place=link.engagement.place,
        sides={here: there for there, here in link.sides.items()},
        closes_at=link.opening.deadline,
        state=link.state,
        result=result,
        cause=link.cause or None,
    )
