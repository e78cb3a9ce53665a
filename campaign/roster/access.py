"""Who may reach what. The site and the API both ask here, and what is not yours looks like what does not exist."""

from django.conf import settings
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.shortcuts import get_object_or_404

from campaign.roster.models import Address, Campaign, Person, Seat


def seats_of(person: Person) -> QuerySet[Seat]:
    return Seat.objects.filter(holder=person).select_related("campaign", "holder")


def campaigns_refereed(person: Person) -> QuerySet[Campaign]:
    return Campaign.objects.filter(Q(referee=person) | Q(id__in=person.co_refereed.values("id")))


def campaigns_of(person: Person) -> QuerySet[Campaign]:
    """A blind referee has only the console of other people's linked battles: even their public map shows armies."""
    held = Seat.objects.filter(holder=person).values("campaign_id")
    is_blind_in = Q(blind=Campaign.Blind.ALL) | Q(blind=Campaign.Blind.PLAYING, id__in=held)
    veiled = Campaign.objects.filter(is_blind_in).exclude(state=Campaign.State.FINISHED)
    refereed = campaigns_refereed(person).exclude(parent__in=veiled.values("id"))
    return Campaign.objects.filter(Q(id__in=held) | Q(id__in=refereed.values("id")))


def is_referee(person: Person, campaign: Campaign) -> bool:
    return campaigns_refereed(person).filter(id=campaign.id).exists()


def codes_held(person: Person | None, campaign: Campaign) -> tuple[str, ...]:
    return tuple(campaign.seats.filter(holder=person).values_list("code", flat=True)) if person else ()


def is_blind(person: Person, campaign: Campaign) -> bool:
    """Whether this referee must take a look, on the record, to see a seat's secrets. The end lifts the fog for all."""
    campaign = campaign.root  # a linked battle's armies are secrets of its campaign, even once it is over
    if campaign.blind == Campaign.Blind.NONE or campaign.state == Campaign.State.FINISHED:
        return False
    return campaign.blind == Campaign.Blind.ALL or campaign.seats.filter(holder=person).exists()


def is_watched(campaign: Campaign) -> bool:
    """Some referee plays or is blind, so what referees do to the game is announced."""
    root = campaign.root
    return root.blind == Campaign.Blind.ALL or root.seats.filter(holder__in=root.referees).exists()


def may_host(person: Person) -> bool:
    return person.is_operator or person.may_host or settings.VEDETTE_HOSTS == "anyone"


def hosts() -> list[tuple[str, bool]]:
    """The main address of each operator and chosen host, and whether they are an operator."""
    main = Address.objects.filter(person=OuterRef("id")).order_by("-is_main", "id").values("email")[:1]
    chosen = Person.objects.filter(Q(is_operator=True) | Q(may_host=True)).annotate(email=Subquery(main))
    return list(chosen.order_by("-is_operator", "email").values_list("email", "is_operator"))


def seat_or_404(person: Person, slug: str, code: str) -> Seat:
    return get_object_or_404(seats_of(person), campaign__slug=slug, code=code)


def check_still_held(seat: Seat) -> None:
    """Under the campaign lock: the seat may have been given up while the request waited for it."""
    get_object_or_404(Seat, id=seat.id, holder=seat.holder_id)


def campaign_or_404(person: Person, slug: str) -> Campaign:
    """For its players and its referee."""
    return get_object_or_404(campaigns_of(person), slug=slug)


def refereed_or_404(person: Person, slug: str) -> Campaign:
    return get_object_or_404(campaigns_refereed(person), slug=slug)
