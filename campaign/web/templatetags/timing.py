"""For the referee's acts on the clock: `{% load timing %}`."""

from django import template
from django.utils.crypto import salted_hmac

from campaign.turns.models import Opening

register = template.Library()


@register.filter
def hold_mark(opening: Opening) -> str:
    """Stands for the hold that a page showed. The cause itself could tell a blind referee who has ordered."""
    return salted_hmac("hold", f"{opening.id} {opening.campaign.hold_cause}", algorithm="sha256").hexdigest()[:16]
