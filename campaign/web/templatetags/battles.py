"""What any page may say of linked battles: `{% load battles %}`."""

from django import template
from django.template.context import Context
from django.urls import reverse

from campaign.referee.looks import sees_secrets
from campaign.roster.access import is_referee
from campaign.roster.models import Campaign, Person, Seat
from campaign.turns.battles.selectors import has_open_battles
from campaign.web.battles import Battle, battle_of

register = template.Library()
register.filter(has_open_battles)


@register.inclusion_tag("battles/line.html", takes_context=True)
def battle_line(context: Context) -> dict[str, object]:
    seat, person = context.get("seat"), context.get("visitor")
    seat = seat if isinstance(seat, Seat) else None
    campaign = seat.campaign if seat else context.get("campaign")
    if not (isinstance(campaign, Campaign) and isinstance(person, Person) and (battle := battle_of(campaign))):
        return {}
    fights = any(each.holder_id == person.id for each in battle.seats)
    return {
        "battle": battle,
        "parent": campaign.root,
        "way_back": _way_back(person, battle, seat),
        "is_veiled": not (fights or sees_secrets(person, campaign)),
    }


def _way_back(person: Person, battle: Battle, seat: Seat | None) -> str:
    """Nowhere, for someone who has left the campaign since."""
    parent = battle.child.root
    own = parent.seats.filter(holder=person, code__in=battle.link.sides).values_list("code", flat=True)
    codes = [code for code in own if seat is None or battle.link.sides[code] == seat.code]
    if not (seat and codes) and is_referee(person, parent):
        return reverse("desk", args=[parent.slug])
    return reverse("room", args=[parent.slug, codes[0]]) if codes else ""
