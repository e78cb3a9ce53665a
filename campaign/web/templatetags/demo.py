from django import template
from django.template import Context

from campaign.turns.selectors import current_opening
from campaign.web.access import visitor

register = template.Library()


@register.inclusion_tag("demo/menu.html", takes_context=True)
def demo_menu(context: Context) -> dict[str, object]:
    """Nothing, unless `serve --demo` answers."""
    request = context.get("request")
    if demo := request and request.META.get("vedette.demo"):
        seat = demo.seat_in_play
        return {"seat": seat, "opening": current_opening(seat.campaign), "is_referee": visitor(request) == demo.referee}
    return {}
