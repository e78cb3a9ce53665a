"""Who plays and who referees. A person gets a place only by accepting an invitation, so no route gives one outright."""

from datetime import datetime
from functools import partial
from typing import Literal
from uuid import UUID

from django.urls import path
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.inputs import Flag, Id, Text
from campaign.api.referee.base import ActInput, Done, RefereeRoute
from campaign.api.schema import IDEMPOTENCY_KEY
from campaign.referee import colleagues, latecomers, offers, seating
from campaign.referee.acts import Warrant
from campaign.referee.people import Place, people_of
from campaign.turns.selectors import game_now
from rules.kernel.seats import MAX_NAME, REFEREE


class SeatHeld(Struct):
    code: str
    name: str
    played_by: Literal["person", "caretaker", "bot"]
    address: str | None
    bounces: bool
    is_out: bool


class SeatWaiting(Struct):
    id: UUID
    name: str
    address: str | None


class RefereeListed(Struct):
    id: UUID
    address: str
    is_chief: bool


class OfferSent(Struct):
    id: UUID
    role: str
    name: str
    address: str
    is_open: bool
    expires_at: datetime


class PeopleListed(Struct):
    seats: list[SeatHeld]
    latecomers: list[SeatWaiting]
    referees: list[RefereeListed]
    offers: list[OfferSent]


class SiteProposed(Struct):
    id: str
    text: str


class SitesProposed(Struct):
    sites: list[SiteProposed]


class SeatInput(ActInput):
    seat = Text(max_length=4, help_text="Its code.")
    keeps_sheet = Flag(help_text="Whether the orders already given for the turn stand.")


class HandoverInput(SeatInput):
    to_caretaker = Flag(default=False, help_text="Otherwise to a bot.")


class SeatOfferInput(SeatInput):
    address = Text(max_length=400)
    removes_holder = Flag(default=False, help_text="At once, for a caretaker; otherwise when the offer is accepted.")


class NewSeatInput(ActInput):
    name = Text(max_length=MAX_NAME)
    address = Text(max_length=400, default="", help_text="Of the player to invite. With none, a bot plays it.")
    site = Text(max_length=40, default="", help_text="A blind referee must look first. By default, the best one.")


class RefereeOfferInput(ActInput):
    address = Text(max_length=400)


class OfferInput(ActInput):
    offer = Id()


class LatecomerInput(ActInput):
    latecomer = Id()


class ColleagueInput(ActInput):
    person = Id(help_text="As the list of referees gives it.")


_act = partial(extend_schema, parameters=[IDEMPOTENCY_KEY], responses=Done, tags=["referee"])


class People(RefereeRoute):
    @extend_schema("list_people", responses=PeopleListed, summary="Seats, referees and invitations", tags=["referee"])
    def get(self, request: Request, slug: str) -> Response:
        people = people_of(self.campaign)
        listed = PeopleListed(
            seats=list(map(_seat_held, people.places)),
            latecomers=[SeatWaiting(each.id, each.name, at.email if at else None) for each, at in people.latecomers],
            referees=[RefereeListed(each.id, each.address.email, each.is_chief) for each in people.referees],
            offers=[OfferSent(o.id, o.role, o.name, o.email, o.is_open, o.expires_at) for o in people.offers],
        )
        return Response(listed)


class Sites(RefereeRoute):
    shows_secrets = True

    @extend_schema("list_sites", responses=SitesProposed, summary="Where a new seat could start", tags=["referee"])
    def get(self, request: Request, slug: str) -> Response:
        sites = latecomers.rules_of(self.campaign).sites(game_now(self.campaign).view(REFEREE))
        return Response(SitesProposed([SiteProposed(site.id, site.text) for site in sites]))


class Handover(RefereeRoute):
    @_act("hand_over", request=HandoverInput, summary="Hand a seat to a bot or a caretaker")
    def post(self, request: Request, slug: str) -> Response:
        return self.act(HandoverInput, partial(seating.hand_over, to=None))


class SeatOffer(RefereeRoute):
    @_act("offer_seat", request=SeatOfferInput, summary="Invite a replacement")
    def post(self, request: Request, slug: str) -> Response:
        return self.act(SeatOfferInput, offers.offer_seat)


class NewSeat(RefereeRoute):
    @_act("add_seat", request=NewSeatInput, summary="Add a seat, which joins as a later turn opens")
    def post(self, request: Request, slug: str) -> Response:
        return self.act(NewSeatInput, _add_seat)


class CallOff(RefereeRoute):
    @_act("call_off_seat", request=LatecomerInput, summary="Call off a seat that has yet to join")
    def post(self, request: Request, slug: str) -> Response:
        return self.act(LatecomerInput, latecomers.withdraw_promise)


class RefereeOffer(RefereeRoute):
    @_act("offer_refereeing", request=RefereeOfferInput, summary="Invite a co-referee")
    def post(self, request: Request, slug: str) -> Response:
        return self.act(RefereeOfferInput, offers.offer_refereeing)


class Withdrawal(RefereeRoute):
    @_act("withdraw_offer", request=OfferInput, summary="Take back an invitation")
    def post(self, request: Request, slug: str) -> Response:
        return self.act(OfferInput, offers.withdraw_offer)


class Removal(RefereeRoute):
    @_act("remove_referee", request=ColleagueInput, summary="Remove a referee, or step down")
    def post(self, request: Request, slug: str) -> Response:
        return self.act(ColleagueInput, colleagues.remove_referee)


class Chief(RefereeRoute):
    @_act("pass_on_chief", request=ColleagueInput, summary="Make another referee the chief")
    def post(self, request: Request, slug: str) -> Response:
        return self.act(ColleagueInput, colleagues.pass_on_chief)


def _seat_held(place: Place) -> SeatHeld:
    seat, address = place.seat, place.address
    return SeatHeld(
        code=seat.code,
        name=seat.name,
        played_by="caretaker" if seat.has_caretaker else "bot" if seat.is_bot else "person",
        address=address.email if address else None,
        bounces=bool(address and address.bounced_at),
        is_out=place.is_out,
    )


def _add_seat(warrant: Warrant, *, name: str, address: str, site: str) -> None:
    if address:
        offers.offer_new_seat(warrant, name=name, address=address, site=site)
    else:
        latecomers.add_seat(warrant, name=name, site=site)


urlpatterns = [
    path("people/", People.as_view()),
    path("people/sites/", Sites.as_view()),
    path("people/hand-over/", Handover.as_view()),
    path("people/offer-seat/", SeatOffer.as_view()),
    path("people/add-seat/", NewSeat.as_view()),
    path("people/call-off-seat/", CallOff.as_view()),
    path("people/offer-refereeing/", RefereeOffer.as_view()),
    path("people/withdraw-offer/", Withdrawal.as_view()),
    path("people/remove-referee/", Removal.as_view()),
    path("people/pass-on-chief/", Chief.as_view()),
]
