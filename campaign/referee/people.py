"""Who plays and referees a campaign, in a fixed number of queries. None of it is a seat's secret."""

from dataclasses import dataclass
from uuid import UUID

from campaign.referee.models import Offer
from campaign.roster.models import Address, Campaign, Latecomer, Seat
from campaign.turns.selectors import game_now, ruleset_of
from rules.kernel.seats import PUBLIC


@dataclass(frozen=True)
class Place:
    seat: Seat
    address: Address | None  # where its holder's mail goes
    is_out: bool


@dataclass(frozen=True)
class Colleague:
    id: UUID
    address: Address
    is_chief: bool


@dataclass(frozen=True)
class People:
    places: list[Place]
    latecomers: list[tuple[Latecomer, Address | None]]
    referees: list[Colleague]
    offers: list[Offer]  # but for those that were accepted


def people_of(campaign: Campaign) -> People:
    seats, waiting, referees = list(campaign.seats.all()), list(campaign.latecomers.all()), campaign.referees
    ids = [*(seat.holder_id for seat in seats), *(each.holder_id for each in waiting), *(one.id for one in referees)]
    listed = Address.objects.filter(person__in=[id for id in ids if id]).order_by("-is_main", "id")
    addresses: dict[UUID | None, Address] = {}
    for address in sorted(listed, key=lambda each: each.bounced_at is not None):
        addresses.setdefault(address.person_id, address)
    out = _eliminated(campaign, seats)
    return People(
        places=[Place(seat, addresses.get(seat.holder_id), seat.code in out) for seat in seats],
        latecomers=[(each, addresses.get(each.holder_id)) for each in waiting],
        referees=[Colleague(one.id, addresses[one.id], one.id == campaign.referee_id) for one in referees],
        offers=list(campaign.offers.exclude(state=Offer.State.ACCEPTED).select_related("seat")),
    )


def _eliminated(campaign: Campaign, seats: list[Seat]) -> set[str]:
    if (rules := ruleset_of(campaign).latecomers) is None:
        return set()
    view = game_now(campaign).view(PUBLIC)
    return {seat.code for seat in seats if rules.is_out(view, seat.code)}
